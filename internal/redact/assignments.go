package redact

import (
	"slices"
	"strings"
)

const (
	password = "password"
	token    = "token"
)

var secretNames = [...]struct{ kind, endings string }{
	{password, "password passwd passphrase _pass _pwd _pw secret"},
	{token, "token apikey api_key secretkey secret_key accesskey access_key privatekey private_key accountkey signing_key " +
		"encryption_key master_key license_key key_base credential credentials _auth"},
}

// kindOf is the kind of secret that a variable, key or flag of that name holds, or "".
func kindOf(name string) string {
	const longestEnding = 16
	name = strings.TrimRight(name, "0123456789_")
	if len(name) < 4 {
		return ""
	}
	if strings.HasSuffix(name, "_KEY") && !strings.HasSuffix(name, "PUBLIC_KEY") {
		return token
	}
	tail := strings.ReplaceAll(strings.ToLower(name[max(0, len(name)-longestEnding):]), "-", "_")
	if tail == "__pass" { // our own flag
		return ""
	}
	for _, names := range secretNames {
		for ending := range strings.SplitSeq(names.endings, " ") {
			if strings.HasSuffix(tail, ending) {
				return names.kind
			}
		}
	}
	return ""
}

// assignments finds the values of secret names: NAME=value, name: value, name = "value" and --name value.
func assignments(text string) (found []span) {
	for i := 0; i < len(text); {
		end := runEnd(text, i, "_-")
		if end == i {
			i++
			continue
		}
		if at, certain := valueStart(text, text[i:end], end); at > 0 {
			if s, ok := value(text, i, end, at, certain); ok {
				found, end = append(found, s), s.end
			}
		}
		i = end
	}
	return found
}

// valueStart is where the value of the name that ends at i begins, or 0. In an env line or a flag it is certain that
// a bare word is the value itself, and not code.
func valueStart(text, name string, i int) (at int, certain bool) {
	rest := strings.TrimLeft(text[i:], `\"']`)
	spaced := strings.TrimLeft(rest, " \t")
	flag := strings.HasPrefix(name, "--")
	for _, sign := range []string{": str =", ": string =", ":=", "=>", "===", "==", "=", ":", "is "} {
		if after, ok := strings.CutPrefix(spaced, sign); ok {
			if sign == "=" && len(spaced) == len(rest) && (flag || name[1:] == strings.ToUpper(name[1:])) {
				return len(text) - len(after), true
			}
			after = strings.TrimLeft(after, " \t")
			if sign == "is " && !distinctive(after[:runEnd(after, 0, "\"'`!@#%^&*_-")]) {
				return 0, false
			}
			return len(text) - len(after), false
		}
	}
	if flag && len(spaced) < len(rest) && !strings.HasPrefix(spaced, "-") {
		return len(text) - len(spaced), true
	}
	return 0, false
}

// value reads what is assigned at i to the name from start to end.
func value(text string, start, end, i int, certain bool) (s span, ok bool) {
	if s.kind = kindOf(text[start:end]); s.kind == "" {
		return s, false
	}
	escapes := len(text[i:]) - len(strings.TrimLeft(text[i:], `\`))
	if q := i + escapes; q < len(text) && strings.IndexByte("\"'`", text[q]) >= 0 {
		s.start, s.end = q+1, quoteEnd(text, q+1, text[i:q+1])
		v := text[s.start:s.end]
		return s, !standsForSecret(v) && (s.kind == password || !strings.Contains(v, " ") && (certain || len(v) >= 8 || isCut(text[s.end:])))
	}
	if standsForSecret(text[i:]) || !certain && isCode(text, i, s.kind) {
		return s, false
	}
	s.start, s.end = i, bareEnd(text, i, start > 0 && (text[start-1] == '?' || text[start-1] == '&'))
	v := text[s.start:s.end]
	return s, !isKeyword(v) && (certain || len(v) >= 4 || isCut(text[s.end:]))
}

func quoteEnd(text string, i int, quote string) int {
	for ; i < len(text) && text[i] != '\n' && !isCut(text[i:]) && !strings.HasPrefix(text[i:], quote); i++ {
		if len(quote) == 1 && text[i] == '\\' && i+1 < len(text) && text[i+1] < 0x80 && text[i+1] != '\n' {
			i++
		}
	}
	return i
}

func bareEnd(text string, start int, inQuery bool) int {
	i := start
	for ; i < len(text) && text[i] > ' ' && !isCut(text[i:]) && strings.IndexByte("\"'`\\<", text[i]) < 0; i++ {
		if inQuery && text[i] == '&' {
			break
		}
	}
	return start + len(strings.TrimRight(text[start:i], ",;:)]}."))
}

// standsForSecret reports whether a value starts as a reference, a template or a mask does.
func standsForSecret(v string) bool {
	if len(v) > 1 && v[0] == '$' {
		return v[1] == '{' || v[1] == '(' || v[1] == '_' || isAlnum(v[1]) && !isDigit(v[1])
	}
	return v == "" || strings.IndexByte("{<([|:=", v[0]) >= 0 ||
		slices.ContainsFunc([]string{Placeholder, "***", "...", "%s", "%(", "~/", "./"}, func(p string) bool { return strings.HasPrefix(v, p) })
}

// isCode reports whether the bare word at i reads as an expression or a type.
func isCode(text string, i int, kind string) bool {
	end := runEnd(text, i, "_.")
	word, rest := strings.TrimRight(text[i:end], "."), text[end:]
	switch {
	case strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "["):
		return true
	case isCut(rest) || strings.ContainsAny(word, "0123456789") || rest != "" && strings.IndexByte("!@#$%^&*+/-", rest[0]) >= 0:
		return false
	case strings.Contains(word, ".") || kindOf(word) != "" && (strings.Contains(word, "_") || len(word) <= len(password)):
		return true
	}
	return kind == token && len(word) < 16
}

func isKeyword(v string) bool {
	return len(v) <= 9 && slices.Contains(strings.Fields(
		"true false none null nil undefined yes no 0 1 str string bytes int bool any secretstr optional required await"), strings.ToLower(v))
}
