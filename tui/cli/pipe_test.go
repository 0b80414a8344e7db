package cli

import (
	"os"
	"testing"
)

func TestAClosedPipeIsRecognised(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	if _, err = w.WriteString("x"); !closedPipe(err) {
		t.Errorf("a reader that left gives %v", err)
	}
	w.Close()
	if _, err = w.WriteString("x"); closedPipe(err) {
		t.Errorf("%v is taken for a reader that left", err)
	}
}
