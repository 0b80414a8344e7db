package python

import (
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/py"
)

// steps are the calls that built a Prompt in Python: each a method's name, a text, and further arguments.
type steps [][]string

func (all steps) prompt() (p contexts.Prompt, err error) {
	for _, step := range all {
		if len(step) < 2 {
			continue
		}
		switch text, more := step[1], step[2:]; {
		case step[0] == "system":
			p = p.System(text)
		case step[0] == "verbatim":
			p = p.Verbatim(text)
		case step[0] == "ask":
			p = p.Ask(text)
		case step[0] == "context" && len(more) == 1:
			p = p.Context(more[0], text)
		case step[0] == "template":
			vars := map[string]string{}
			for pair := range slices.Chunk(more, 2) {
				vars[pair[0]] = pair[len(pair)-1]
			}
			if p, err = contexts.FromTemplate(text, vars); err != nil {
				return p, err
			}
		}
	}
	return p, nil
}

func render(_ *callContext, args struct{ Steps steps }) (any, error) {
	p, err := args.Steps.prompt()
	return p.String(), err
}

func fill(_ *callContext, args struct {
	Template string
	Values   map[string]string
}) (any, error) {
	return contexts.Fill(args.Template, args.Values)
}

// clip is one step of apply_contexts: nothing for a required text that is blank.
func clip(_ *callContext, args struct {
	Text     string
	Required bool
	Limit    int
}) (any, error) {
	if args.Required && py.Blank(args.Text) {
		return nil, nil
	}
	return excerpt.Clip(args.Text, args.Limit), nil
}

func pinPattern(_ *callContext, args struct{ Key string }) (any, error) {
	return contexts.PinPattern(args.Key), nil
}

func excerptAround(_ *callContext, args struct {
	Text   string
	Spans  [][2]int
	Limits [4]int
}) (any, error) {
	spans := make([]excerpt.Span, len(args.Spans))
	for i, span := range args.Spans {
		spans[i] = excerpt.Span{Start: span[0], End: span[1]}
	}
	o := excerpt.Options{
		Before: args.Limits[0], After: args.Limits[1], WholeLineAt: args.Limits[2], Budget: args.Limits[3],
	}
	return excerpt.Around(args.Text, spans, o), nil
}

func excerptBlock(_ *callContext, args struct {
	Excerpts            []string
	Quoted, Dropped     int
	Noun, Indent, Empty string
}) (any, error) {
	found := excerpt.Excerpts{Excerpts: args.Excerpts, Quoted: args.Quoted, Dropped: args.Dropped}
	return found.BlockWith(args.Noun, args.Indent, args.Empty), nil
}
