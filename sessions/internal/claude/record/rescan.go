package record

import "io"

// A Rescanner scans one file again and again as it grows, and keeps the records so as not to parse them twice. It
// compares checksums of all the earlier bytes, so the file may also have been changed in any other way. The zero value
// is ready.
type Rescanner struct{ chunks []*chunk }

// Scan gives what [Scan] does. The records are shared among its results: do not change them.
func (s *Rescanner) Scan(file io.ReaderAt, size int64, progress func(n int64)) (*File, error) {
	return s.scan(&feeder{file: file, size: size, progress: progress, step: chunkBytes, limit: MaxLine})
}

func (s *Rescanner) scan(f *feeder) (*File, error) {
	var buf []byte
	// The last chunk is left out, so that a file that grows by single lines does not get a chunk for each.
	for _, ch := range s.chunks[:max(len(s.chunks)-1, 0)] {
		buf = f.read(buf, ch.off, ch.length)
		if ch.length == 0 || ch.sum != checksum(buf) { // a line past the limit has no bytes to compare
			break
		}
		f.chunks, f.off = append(f.chunks, ch), ch.off+int64(ch.length)
	}
	if f.progress != nil {
		f.progress(f.off)
	}
	f.sums = true
	found, err := scan(f)
	s.chunks = nil
	if err == nil {
		s.chunks = f.chunks
	}
	return found, err
}
