package hookset

import (
	"slices"
	"testing"

	"github.com/hooktui/hooktui/replay"
)

func TestUnrecorded(t *testing.T) {
	got := unrecorded([]*replay.Hook{
		{Events: []string{"Stop", "Notification"}}, {Events: []string{"Notification", "TeammateIdle"}},
		{Events: []string{"stop"}, Problems: []replay.Problem{{Dead: true}}},
	})
	if want := []string{"Notification", "TeammateIdle"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
