package pyregex

import (
	"fmt"
	"slices"
	"testing"
)

func TestPatienceEndsAtTheThirdSlowTextAndAnswersAlikeAgain(t *testing.T) {
	const late, givenUp = "the regular expression took too long", "the regular expression took too long on 3 texts, and is not run after event 3"
	events := []struct{ texts, want []string }{
		1: {[]string{"ok", "slow 1", "slow 1", "slow 1"}, []string{"<nil>", late, late, late}},
		2: {[]string{"slow 2", "ok"}, []string{late, "<nil>"}},
		3: {[]string{"ok", "slow 3", "slow 4", "fine"}, []string{"<nil>", late, givenUp, givenUp}},
		4: {[]string{"ok", "slow 5"}, []string{givenUp, givenUp}},
	}
	var p TimeoutBudget
	for i, event := range []int{1, 2, 3, 4, 3, 1, 4, 2} {
		var got []string
		for _, text := range events[event].texts {
			got = append(got, fmt.Sprint(p.Try(event, i < 4, text, func() error {
				if text[0] == 's' {
					return ErrTimeout
				}
				return nil
			})))
		}
		if !slices.Equal(got, events[event].want) {
			t.Errorf("step %d, event %d: %q", i, event, got)
		}
	}
}
