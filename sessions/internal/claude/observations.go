package claude

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// The client's Read gives at most this many lines, and cuts each at this many UTF-16 units.
const (
	maxLines = 2000
	maxUnits = 2000
)

// observeText is the observation of a JSON string that holds a whole file. Anything else, null too, shows nothing.
func observeText(text rawjson.Value) worktree.Observation {
	return worktree.Observation{Text: text.Str(), Whole: text.IsString()}
}

// observeOriginal is the file before an edit, from the edit's toolUseResult. Where that lacks the text, its patch still
// tells what some of the lines were.
func observeOriginal(result rawjson.Value) worktree.Observation {
	var patch rawjson.Value
	for key, member := range result.Members() {
		switch string(key) {
		case "originalFile", "originalFileContents", "original_file":
			if member.IsString() {
				return observeText(member)
			}
		case "structuredPatch":
			patch = slices.Clone(member)
		}
	}
	if !patch.Truthy() {
		return worktree.Observation{}
	}
	return worktree.Observation{Fits: func(text string) bool {
		var lines []numbered
		for hunk := range patch.Elements() {
			n := number(hunk.Get("oldStart"))
			for line := range hunk.Get("lines").Elements() {
				if s := line.Str(); s != "" && (s[0] == ' ' || s[0] == '-') {
					lines, n = append(lines, numbered{n, s[1:]}), n+1
				}
			}
		}
		return fits(text, lines)
	}}
}

// observeRead is the observation of a Read's toolUseResult.
func observeRead(result rawjson.Value) worktree.Observation {
	var content rawjson.Value
	var start, count, total int
	for key, member := range result.Get("file").Members() {
		switch string(key) {
		case "content":
			content = member
		case "startLine":
			start = max(number(member), 1)
		case "numLines":
			count = number(member)
		case "totalLines":
			total = number(member)
		}
	}
	if !content.IsString() || start == 0 {
		return worktree.Observation{}
	}
	text := content.Str()
	if start == 1 && count == total && !hasCutLine(text) {
		return worktree.Observation{Text: text, Whole: true}
	}
	return worktree.Observation{Fits: func(file string) bool {
		var lines []numbered
		for i, line := range strings.Split(text, "\n") {
			if count > 0 {
				lines = append(lines, numbered{start + i, line})
			}
		}
		return strings.Count(file, "\n")+1 == total && fits(file, lines)
	}}
}

// observeListing reads numbered lines such as "1→import os", as the model is shown them. entire says that the whole
// file was asked for.
func observeListing(listing string, entire bool) worktree.Observation {
	var lines []numbered
	var texts []string
	rest := ""
	for line := range strings.SplitSeq(listing, "\n") {
		bare := strings.TrimLeft(line, " ")
		text := strings.TrimLeft(bare, "0123456789")
		n, err := strconv.Atoi(bare[:len(bare)-len(text)])
		text, arrow := strings.CutPrefix(text, "→")
		if tab := strings.HasPrefix(text, "\t"); err != nil || !arrow && !tab {
			if rest == "" {
				rest = line
			}
			continue
		} else if !arrow {
			text = text[1:]
		}
		entire = entire && n == len(lines)+1 && rest == ""
		lines, texts = append(lines, numbered{n, text}), append(texts, text)
	}
	// A file that ends in a line end is listed with an empty last line. Without one, the listing may have been trimmed.
	entire = entire && len(lines) > 0 && len(lines) < maxLines && texts[len(texts)-1] == "" &&
		(rest == "" || rest == "<system-reminder>")
	if text := strings.Join(texts, "\n"); entire && !hasCutLine(text) {
		return worktree.Observation{Text: text, Whole: true}
	}
	return worktree.Observation{Fits: func(text string) bool { return fits(text, lines) }}
}

// observeSnippet is the observation of an edited_text_file attachment, which lists the lines around a change.
func observeSnippet(attachment rawjson.Value) worktree.Observation {
	snippet := attachment.Get("snippet").Str()
	length, measured := attachment.Get("rereadEntry", "contentLength").Number()
	return worktree.Observation{Fits: func(text string) bool {
		return snippet != "" && (!measured || int(length) == units(text)) && observeListing(snippet, false).Fits(text)
	}}
}

type numbered struct {
	number int
	text   string
}

// fits reports whether text has the given lines. Indentation does not count, since a patch turns tabs into spaces.
func fits(text string, lines []numbered) bool {
	all := strings.Split(text, "\n")
	for _, line := range lines {
		if line.number < 1 || line.number > len(all) {
			return false
		}
		want, got := strings.TrimSpace(line.text), strings.TrimSpace(all[line.number-1])
		if got != want && !(len(line.text) >= maxUnits && strings.HasPrefix(got, want)) {
			return false
		}
	}
	return true
}

func hasCutLine(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) >= maxUnits && (units(line) == maxUnits || strings.HasSuffix(line, "truncated]")) {
			return true
		}
	}
	return false
}

// units is the length of a text in JavaScript.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func number(v rawjson.Value) int {
	n, _ := v.Number()
	return int(n)
}

// observeStatus reads the status that the client gives the model at the start of a session and after a compaction.
func observeStatus(text, root string) (worktree.Status, bool) {
	_, text, found := strings.Cut(text, "\nStatus:\n")
	list, commits, _ := strings.Cut(text, "\nRecent commits:\n")
	status := worktree.ShortStatus(strings.TrimPrefix(list, "(clean)"), root)
	status.Head, _, _ = strings.Cut(strings.TrimSpace(commits), " ")
	return status, found
}
