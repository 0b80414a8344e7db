package decision

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/pyjson"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

var effectWords = map[replay.Effect]string{
	replay.EffectNotify: "the person is shown a message", replay.EffectContext: "the model gets context",
	replay.EffectRewrite: "the call is rewritten", replay.EffectAllow: "the call runs with no question",
	replay.EffectAsk: "the person is asked", replay.EffectBlock: "the event is blocked",
	replay.EffectStop: "the turn ends", replay.EffectDeny: "the call does not run",
}

// effectOf is what all the replies at an event come to, or "" if that is nothing or is not known.
func effectOf(result *replay.Result) replay.Effect {
	loaded := *result
	loaded.Decisions = slices.DeleteFunc(slices.Clone(result.Decisions),
		func(d replay.Decision) bool { return playback.IsGuest(d.Hook) })
	effect, _ := loaded.Effect()
	if effect == replay.EffectNone {
		return ""
	}
	return effect
}

// addEffect says what the replies come to, where several hooks gave one.
func (p *page) addEffect() {
	var replies []string
	for i, mark := range p.marks {
		if mark.Kind == outcome.Fired {
			replies = append(replies, shortName(p.at.Result.Decisions[i].Hook)+": "+mark.Deed.String())
		}
	}
	if len(replies) > 1 && p.effect != "" {
		p.paragraph(styled.Join(styled.Of(themes.Muted, "All replies together ("+strings.Join(replies, ", ")+"): "),
			styled.Of(themes.Fired, effectWords[p.effect]+".")))
	}
}

// addReply adds the parts of a reply that are not for the model: a rewritten input, and a message for the person.
func (p *page) addReply(d *replay.Decision) {
	reply := d.Extras
	if outcome.StandingOf(d).Basis == outcome.Past {
		for _, run := range d.Recorded {
			reply.UpdatedInput = cmp.Or(run.UpdatedInput, reply.UpdatedInput)
			reply.ForPerson = cmp.Or(run.ForPerson, reply.ForPerson)
		}
	}
	if reply.UpdatedInput != "" {
		payload, _ := rawjson.Parse(p.at.Event.Payload()) // without one, every field shows as new
		p.addRewrite(payload.Get("tool_input"), []byte(reply.UpdatedInput))
	}
	if reply.UpdatedOutput != "" {
		p.heading("The result that the model would get", chars(reply.UpdatedOutput))
		p.addJSON(reply.UpdatedOutput)
	}
	if reply.ForPerson != "" {
		p.heading("Shown to the person", chars(reply.ForPerson))
		p.quote(reply.ForPerson, "")
	}
}

// addRewrite adds a diff for each field of a call's input that a hook changed, added or dropped.
func (p *page) addRewrite(before, after []byte) {
	var keys []string
	sides := map[string][2]string{}
	for side, input := range [][]byte{before, after} {
		for _, f := range pyjson.Fields(input) {
			texts, seen := sides[f.Key]
			if !seen {
				keys = append(keys, f.Key)
			}
			texts[side] = diffview.Ended(fieldText(f.Value))
			sides[f.Key] = texts
		}
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return sides[key][0] == sides[key][1] })
	if len(keys) == 0 {
		p.heading("Rewritten input", styled.Of(themes.Muted, "the same as the model's"))
	}
	for _, key := range keys {
		diff := diffview.New(diffview.File{Before: sides[key][0], After: sides[key][1], Fragment: true})
		p.gap()
		p.rule(head{}, styled.List(styled.Of(themes.Strong, "Rewritten input"), styled.Brief(themes.Key, key)),
			diffview.Stat(diff.Added, diff.Removed))
		p.Add(diff)
		p.lines = append(p.lines, key+" was: "+sides[key][0]+key+" became: "+sides[key][1])
	}
}

// fieldText is a string's own text, and any other value as JSON with no spaces, so that spacing makes no difference.
func fieldText(value []byte) string {
	var compact bytes.Buffer
	if value[0] == '"' || json.Compact(&compact, value) != nil {
		return pyjson.Str(value)
	}
	return compact.String()
}
