package record

import (
	"strings"
	"testing"
)

func TestChunksKeepLinesAndRefuseLongOnes(t *testing.T) {
	line := func(n int) string { return `{"type":"user","message":{"content":"` + strings.Repeat("x", n) + "\"}}\n" }
	file := strings.NewReader(line(1) + "\n" + line(300) + line(2000) + strings.TrimSpace(line(5)))
	for step := 1; step < 1000; step += 7 {
		found, err := scan(&feeder{file: file, size: file.Size(), step: step, limit: 1000})
		if err != nil || len(found.Records) != 3 || len(found.Problems) != 1 || found.Problems[0].Line != 4 {
			t.Fatalf("step %d: %+v, %v", step, found, err)
		}
		for i, want := range []int32{1, 3, 5} {
			if r := found.Records[i]; r.Line != want || !r.Read(file).IsObject() {
				t.Errorf("step %d: record %d is at line %d, want %d", step, i, r.Line, want)
			}
		}
	}
}
