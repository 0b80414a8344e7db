package sessions

// fileState is what is known of the project's files over the session.
type fileState struct{}

// before is the whole file that the edit at e is about to change.
func (s *Session) before(e *Event) Input {
	_ = s.files
	return Input{Origin: Unknown, Note: "the file's earlier text was not rebuilt"}
}

// diff is what git diff would have printed at e.
func (s *Session) diff(e *Event, source string) Diff {
	return Diff{Input: Input{Origin: Unknown, Note: "the diff was not rebuilt"}}
}
