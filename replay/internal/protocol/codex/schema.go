package codex

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/sessions"
)

const specific = "hookSpecificOutput"

// A shape is what a value of a reply must be. The zero value takes anything.
type shape struct {
	kind jsontree.Kind
	// values are all that a string may be, and keys all that an object may have, of which it must have needs.
	values []string
	keys   map[string]shape
	needs  string
}

var (
	text = shape{kind: jsontree.String}
	flag = shape{kind: jsontree.Bool}
)

func oneOf(values ...string) shape { return shape{kind: jsontree.String, values: values} }

// replyShape is the shape of a reply at an event.
func replyShape(event string) shape {
	top := map[string]shape{"continue": flag, "stopReason": text, "suppressOutput": flag, "systemMessage": text}
	own := map[string]shape{}
	if takesContext(event) {
		own["additionalContext"] = text
	}
	if (Client{}).CanBlock(event) && event != sessions.PermissionRequest {
		top["decision"], top["reason"] = oneOf("block"), text
	}
	switch event {
	case sessions.PreToolUse:
		top["decision"] = oneOf("approve", "block")
		own["permissionDecision"], own["permissionDecisionReason"] = oneOf("allow", "deny", "ask"), text
		own["updatedInput"] = shape{}
	case sessions.PostToolUse:
		own["updatedMCPToolOutput"] = shape{}
	case sessions.PermissionRequest:
		own["decision"] = shape{kind: jsontree.Object, needs: "behavior", keys: map[string]shape{
			"behavior": oneOf("allow", "deny"), "message": text, "interrupt": flag,
			"updatedInput": {}, "updatedPermissions": {},
		}}
	case sessions.Interrupt:
		top = map[string]shape{"systemMessage": text}
	}
	if len(own) > 0 {
		own["hookEventName"] = text
		top[specific] = shape{kind: jsontree.Object, needs: "hookEventName", keys: own}
	}
	return shape{kind: jsontree.Object, keys: top}
}

// check says why the client rejects a value. Null stands for an absent value, except for true or false.
func (s shape) check(n *jsontree.Node) error {
	switch {
	case s.kind == "" || n.Is(jsontree.Null) && s.kind != jsontree.Bool:
		return nil
	case !n.Is(s.kind):
		return fmt.Errorf("`%s` must be %s", n.Key, s.kind)
	case s.values != nil && !slices.Contains(s.values, n.Str()):
		return fmt.Errorf("`%s` must be %s", n.Key, strings.Join(s.values, " or "))
	case s.needs != "" && !given(n.Get(s.needs)):
		return fmt.Errorf("`%s` must have `%s`", n.Key, s.needs)
	}
	for _, member := range n.Members() {
		inner, known := s.keys[member.Key]
		if !known {
			return fmt.Errorf("the unknown key `%s` voids the whole reply; the keys known there are %s",
				member.Key, strings.Join(slices.Sorted(maps.Keys(s.keys)), ", "))
		}
		if err := inner.check(member); err != nil {
			return err
		}
	}
	return nil
}

func given(n *jsontree.Node) bool { return n != nil && !n.Is(jsontree.Null) }
