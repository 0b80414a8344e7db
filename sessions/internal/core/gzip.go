package core

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

const (
	// maxUnpacked is the size of the largest text that is unpacked.
	maxUnpacked = 2 << 30
	// Past ratioFrom bytes, a text may be at most maxRatio times its packed size. Transcripts pack about ten times, so
	// this refuses a file that was made to fill the disk long before it reaches maxUnpacked.
	ratioFrom, maxRatio = 32 << 20, 500
)

// TrimGzip drops .gz from the end of a file's name, in any letter case.
func TrimGzip(name string) string {
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// Stem is a path without its extension and any .gz after that. ok says whether the extension is .jsonl.
func Stem(path string) (stem string, ok bool) {
	path = TrimGzip(path)
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext), strings.EqualFold(ext, ".jsonl")
}

// IsGzip reports whether a file starts as gzip's output does.
func IsGzip(file io.ReaderAt) bool {
	var magic [2]byte
	_, _ = file.ReadAt(magic[:], 0) // a shorter file leaves a zero
	return magic == [2]byte{0x1f, 0x8b}
}

// Unpacked takes over a file, and gives its text: unpacked if it is gzipped, and otherwise the file itself.
func Unpacked(file Handle, path string) (Handle, []Notice, error) {
	if !IsGzip(file) {
		return file, nil, nil
	}
	defer file.Close()
	return Unpack(io.NewSectionReader(file, 0, file.Size), path)
}

// Unpack gives the text of all the members of a gzip stream. A stream that breaks off gives what came before the
// break, and a notice about path.
func Unpack(stream io.Reader, path string) (Handle, []Notice, error) {
	packed, text := &counter{Reader: stream}, &Spool{}
	members, broken := gzip.NewReader(packed)
	for buf := make([]byte, 64<<10); broken == nil; {
		var n int
		n, broken = members.Read(buf)
		_, err := text.Write(buf[:n])
		if err := errors.Join(err, checkUnpacked(text.size, packed.n)); err != nil {
			text.Close()
			return Handle{}, nil, err
		}
	}
	var notices []Notice
	if broken != io.EOF {
		problem := "the gzip data is damaged (" + Cause(broken).Error() + ")"
		if errors.Is(broken, io.ErrUnexpectedEOF) {
			problem = "the gzip data is cut off"
		}
		if text.size == 0 {
			return Handle{}, nil, errors.New(problem)
		}
		notices = []Notice{{File: path, Text: problem + "; what came before that was read"}}
	}
	handle, err := text.Handle()
	return handle, notices, err
}

func checkUnpacked(size, packed int64) error {
	switch {
	case size > maxUnpacked:
		return fmt.Errorf("it unpacks to more than %d GiB; unpack it with gunzip first", maxUnpacked>>30)
	case size > ratioFrom && size > maxRatio*packed:
		return fmt.Errorf("it unpacks to more than %d times its size; if you trust it, unpack it with gunzip first",
			maxRatio)
	}
	return nil
}

// A counter counts the bytes that were read.
type counter struct {
	io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}
