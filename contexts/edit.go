package contexts

import "github.com/hooktui/hooktui/sessions"

// BeforeEdit is the text that the pending edit replaces. See [Subject.Replaced].
type BeforeEdit struct{ Slot }

// NewBeforeEdit is the optional block <before_edit>.
func NewBeforeEdit() BeforeEdit { return BeforeEdit{Slot{Tag: "before_edit", Replaces: "before_edit"}} }

// Content implements [Context].
func (BeforeEdit) Content(s *Subject) (Content, error) {
	content, err := eachFile(s, beforeEdit)
	return content.explained(), err
}

func beforeEdit(s *Subject) (Content, error) {
	old, ok := s.Replaced()
	switch {
	case !ok:
		return Content{Detail: old.Note}, nil
	case !old.Known():
		return Content{}, missing("the file before this Write", old)
	case old.Text == "" && s.Call().Section != nil && s.Call().Kind == sessions.KindEdit:
		return Content{Origin: old.Origin, Detail: "the patch replaces no line"}, nil
	case old.Text == "":
		return Content{Origin: old.Origin, Detail: "the edit replaces nothing: the file is new or empty"}, nil
	}
	return Content{Text: old.Text, Origin: old.Origin, Detail: old.Note}, nil
}

// AfterEdit is the text that the pending edit lands. See [Subject.NewText].
type AfterEdit struct{ Slot }

// NewAfterEdit is the optional block <after_edit>.
func NewAfterEdit() AfterEdit { return AfterEdit{Slot{Tag: "after_edit", Replaces: "after_edit"}} }

// Content implements [Context].
func (AfterEdit) Content(s *Subject) (Content, error) {
	content, err := eachFile(s, afterEdit)
	return content.explained(), err
}

func afterEdit(s *Subject) (Content, error) {
	text, ok := s.NewText()
	switch {
	case !ok:
		return Content{Detail: "this event is no edit"}, nil
	case text == "":
		return Content{Origin: sessions.Recorded, Detail: "the edit adds no text"}, nil
	}
	return Content{Text: text, Origin: sessions.Recorded}, nil
}
