package gitstore

import (
	"errors"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

func TestABlobIsReadAfterOneThatIsRefused(t *testing.T) {
	r := fixture.NewRepo(t)
	hash, opened := strings.TrimSpace(r.Must("printf 'a\\n\\0b' | git hash-object -w --stdin")), Open(r.Dir)
	for _, c := range []struct {
		hash  string
		limit int
		err   error
	}{{hash, 3, ErrTooLarge}, {hash, 4, nil}, {strings.Repeat("1", 40), 4, ErrMissing}, {hash, 9, nil}} {
		text, err := opened.BlobWithin(c.hash, c.limit)
		if !errors.Is(err, c.err) || err == nil && text != "a\n\x00b" {
			t.Errorf("%+v: got %q, %v", c, text, err)
		}
	}
}
