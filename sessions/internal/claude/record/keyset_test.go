package record

import (
	"math/rand/v2"
	"testing"
)

func TestAKeySetAgreesWithAMap(t *testing.T) {
	var set KeySet
	random, want := rand.New(rand.NewPCG(1, 2)), map[Key]bool{}
	for range 20_000 {
		key := Key(random.Uint64N(5000) * 0x9e3779b97f4a7c15) // some repeat, and some are 0
		if set.Add(key) == want[key] {
			t.Fatalf("key %d was in the set: %v", key, want[key])
		}
		want[key] = true
	}
}
