package record

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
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

func TestRescanEqualsScanAndKeepsUnchangedRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{`{"type":"user","message":{"content":"a"}}` + "\n", `{"type":"system"}`, "\n", `{"ty`, "\n"}
	var again Rescanner
	var data []byte
	var earlier *File
	kept := 0
	for range 1000 {
		switch at := random.IntN(len(data) + 1); random.IntN(40) {
		case 0:
			data = data[:at]
		case 1:
			copy(data[at:], "\n")
		default:
			data = append(data, pieces[random.IntN(len(pieces))]...)
		}
		feed := func() *feeder {
			return &feeder{file: bytes.NewReader(data), size: int64(len(data)), step: 64, limit: 100}
		}
		got, err := again.scan(feed())
		want, _ := scan(feed())
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %+v, %v, want %+v", data, got, err, want)
		}
		if earlier != nil && len(earlier.Records) > 0 && slices.Contains(got.Records, earlier.Records[0]) {
			kept++
		}
		earlier = got
	}
	if kept < 500 {
		t.Errorf("the first record was kept only %d times", kept)
	}
}
