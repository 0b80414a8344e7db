package core

// A Memory lets a reader keep what it has parsed, for the next time that the same session is opened. It never changes
// a result. It is for one opening at a time, and its zero value is ready.
type Memory struct{ files map[string]any }

// Recall is what a reader keeps about the file at a path. It is the zero value at first.
func Recall[T any](m *Memory, path string) *T {
	kept, ok := m.files[path].(*T)
	if !ok {
		if m.files == nil {
			m.files = map[string]any{}
		}
		kept = new(T)
		m.files[path] = kept
	}
	return kept
}
