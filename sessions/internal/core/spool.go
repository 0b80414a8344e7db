package core

import (
	"bytes"
	"fmt"
	"os"
)

// spoolInMemory is how many bytes a [Spool] holds before it moves to a file.
const spoolInMemory = 4 << 20

// A Spool collects a text that was made from an input, such as an unpacked transcript, to be read again at any offset.
// A large one goes to a temporary file, which loses its name at once where the system allows, so that no way of ending
// the program leaves it behind. The zero value is ready for use.
type Spool struct {
	held  bytes.Buffer
	file  *os.File
	named bool
	size  int64
}

func (s *Spool) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	s.held.Write(p)
	if s.held.Len() < spoolInMemory {
		return len(p), nil
	}
	return len(p), s.flush()
}

func (s *Spool) flush() (err error) {
	if s.file == nil {
		s.file, err = os.CreateTemp("", "hooktui-")
		s.named = err == nil && os.Remove(s.file.Name()) != nil
	}
	if err == nil {
		_, err = s.held.WriteTo(s.file)
	}
	if err != nil {
		return fmt.Errorf("it needs a temporary file in %s: %v", os.TempDir(), Cause(err))
	}
	return nil
}

// Handle ends the writing. Closing the handle closes the spool, and so does an error.
func (s *Spool) Handle() (Handle, error) {
	if s.file == nil {
		return InMemory(s.held.Bytes()), nil
	}
	if err := s.flush(); err != nil {
		s.Close()
		return Handle{}, err
	}
	s.held = bytes.Buffer{}
	return Handle{s.file, s, s.size}, nil
}

// Close discards the text.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.named {
		return os.Remove(s.file.Name())
	}
	return err
}
