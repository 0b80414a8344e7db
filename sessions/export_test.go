package sessions

// FileLine is the number in the file of line i, counted from 1.
func (t Transcript) FileLine(i int) int { return int(t.at(i).number) }
