package contexts

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/sessions"
)

// UserMessages is the first prompt and the most recent ones. Inside a subagent, they are the subagent's own prompts.
type UserMessages struct {
	Slot
	// Last is how many recent prompts follow the first, and PerMessage the budget of each.
	Last, PerMessage int
}

// NewUserMessages is the required block <user_messages> with four recent prompts of 600 characters.
func NewUserMessages() UserMessages {
	return UserMessages{Slot: Slot{Tag: "user_messages", Required: true}, Last: 4, PerMessage: 600}
}

// Content implements [Context].
func (c UserMessages) Content(s *Subject) (Content, error) {
	t := s.Event.Transcript()
	prompts := t.Prompts()
	n := len(prompts)
	if n == 0 {
		return Content{Origin: sessions.Recorded, Detail: "the transcript holds no user prompt yet"}, nil
	}
	content := Content{Origin: sessions.Recorded}
	var entries []string
	add := func(label string, i int) {
		cut := excerpt.Cut(t.Line(prompts[i]).Text, c.PerMessage)
		text := cut.String()
		if cut.Lost > 0 {
			content.Clips = append(content.Clips, Clip{Marker: text[len(cut.Kept):], Cut: cut.Cut})
		}
		entries = append(entries, label+"\n"+text)
	}
	add("[first]", 0)
	for i := max(n-c.Last, 1); i < n; i++ {
		add(fmt.Sprintf("[recent -%d]", n-i), i)
	}
	content.Text = strings.Join(entries, "\n\n")
	content.Detail = fmt.Sprintf("%d of %d user prompts", len(entries), n)
	return content, nil
}
