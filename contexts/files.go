package contexts

import (
	"strings"

	"github.com/hooktui/hooktui/sessions"
)

// Files has a subject for each file of a patch, in which the patch is an Edit or a Write of that file alone. Any other
// subject is its own only entry.
func (s *Subject) Files() []*Subject {
	if !s.isPatch() {
		return []*Subject{s}
	}
	if s.files == nil {
		events := s.Event.PerFile()
		for _, ev := range events {
			s.files = append(s.files, &Subject{Event: ev, ofPatch: true, amongOthers: len(events) > 1})
		}
	}
	for _, file := range s.files {
		file.Around = s.Around
	}
	return s.files
}

// Only is a patch as seen by a hook that concerns some of its [Subject.Files], and at least one. What can speak of
// one file only, such as [Subject.File], speaks of the first.
func (s *Subject) Only(files []*Subject) *Subject {
	return &Subject{Event: files[0].Event, Around: s.Around, files: files}
}

func (s *Subject) isPatch() bool {
	return s.files != nil || !s.ofPatch && s.Event.Kind() == sessions.KindPatch
}

// joinFiles puts together a text of each file of a patch.
func (s *Subject) joinFiles(text func(*Subject) (string, bool)) string {
	var parts []string
	for _, file := range s.Files() {
		if part, _ := text(file); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n")
}

// eachFile computes a block for each file of a patch. If the patch has several, a line names the file of each part.
func eachFile(s *Subject, find func(*Subject) (Content, error)) (Content, error) {
	if !s.isPatch() {
		return find(s)
	}
	var all Content
	var texts []string
	files := s.Files()
	found := make([]Content, len(files))
	for i, file := range files {
		content, err := find(file)
		if err != nil {
			return Content{}, err
		}
		found[i] = content
		if text := content.Text; text != "" && file.amongOthers {
			texts = append(texts, "File: "+file.Event.Label()+"\n"+strings.TrimSuffix(text, "\n"))
		} else if text != "" {
			texts = append(texts, text)
		}
		if content.Origin != "" && (all.Origin == "" || all.Origin == sessions.Recorded) {
			all.Origin = content.Origin
		}
	}
	all.Text = strings.Join(texts, "\n\n")
	all.why = func() (string, []Construct) { return explainFiles(files, found) }
	return all, nil
}

func explainFiles(files []*Subject, found []Content) (detail string, constructs []Construct) {
	var details []string
	for i, content := range found {
		content = content.explained()
		for _, c := range content.Constructs {
			c.File = files[i].Event.Path()
			constructs = append(constructs, c)
		}
		if content.Detail != "" && files[i].amongOthers {
			details = append(details, files[i].Event.Label()+": "+content.Detail)
		} else if content.Detail != "" {
			details = append(details, content.Detail)
		}
	}
	return strings.Join(details, "; "), constructs
}

// explained fills in what was put off.
func (c Content) explained() Content {
	if c.why != nil {
		c.Detail, c.Constructs = c.why()
		c.why = nil
	}
	return c
}
