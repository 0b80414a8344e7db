package record

// A KeySet is a set of keys in half the memory of a map, which counts at the peak of opening a long session. Keys are
// hashes already, so a key gives its own slot. The zero value is empty.
type KeySet struct {
	slots []Key // 0 marks a free one
	count int
	zero  bool // whether the key 0 is in the set
}

// Reserve makes room for n more keys.
func (s *KeySet) Reserve(n int) {
	old := s.slots
	s.slots, s.count = make([]Key, (s.count+n)*3/2+8), 0
	for _, key := range old {
		if key != 0 {
			s.Add(key)
		}
	}
}

// Add puts a key into the set, and reports whether it is new.
func (s *KeySet) Add(key Key) (isNew bool) {
	if key == 0 {
		isNew, s.zero = !s.zero, true
		return isNew
	}
	if s.count >= len(s.slots)/5*4 {
		s.Reserve(s.count / 2)
	}
	for i := int(key % Key(len(s.slots))); ; i = (i + 1) % len(s.slots) {
		switch s.slots[i] {
		case key:
			return false
		case 0:
			s.slots[i] = key
			s.count++
			return true
		}
	}
}
