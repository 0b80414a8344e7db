package engine

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Judge puts prompts to a real model.
type Judge interface {
	// Judge makes one attempt. The engine checks the reply, and tries again after a bad one or an error. An error that
	// is a [contexts.UnknownError] means that no call was made: it ends the attempts, and the hook is [Unknown].
	Judge(q Inquiry) (reply string, err error)
}

// Inquiry is what a [Judge] is asked.
type Inquiry struct {
	// Model is small, medium or large, or the name that a settings hook gives.
	System, Prompt, Model string
	// Schema is the JSON schema of the verdict.
	Schema []byte
	// Original is the first attempt's prompt, where Prompt has gained a block about a bad reply.
	Original string
}

// Digest identifies the question. It is the same for every attempt.
func (q Inquiry) Digest() string {
	if q.Original != "" {
		q.Prompt = q.Original
	}
	sum := sha256.New()
	for _, part := range []string{q.Model, string(q.Schema), q.System, q.Prompt} {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Parse gives the fields of a reply, or says why it is no verdict. Fields that the schema lacks are dropped.
func (q Inquiry) Parse(reply string) (map[string]any, error) {
	var schema struct {
		Properties map[string]struct {
			Type string
			Enum []any
		}
		Required []string
	}
	if err := json.Unmarshal(q.Schema, &schema); err != nil {
		return nil, fmt.Errorf("the schema is not valid: %w", err)
	}
	reply = strings.TrimSpace(strings.TrimPrefix(reply, "\ufeff"))
	if reply == "" {
		return nil, errors.New("the reply is empty")
	}
	var value any
	if err := json.Unmarshal([]byte(reply), &value); err != nil {
		return nil, fmt.Errorf("the reply is not JSON: %w", err)
	}
	fields, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("the reply is not a JSON object")
	}
	for _, name := range schema.Required {
		if fields[name] == nil {
			return nil, fmt.Errorf("the reply has no %q", name)
		}
	}
	for name, value := range fields {
		if _, known := schema.Properties[name]; !known || value == nil {
			delete(fields, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		want := schema.Properties[name]
		_, isText := fields[name].(string)
		_, isBool := fields[name].(bool)
		if want.Type == "boolean" && !isBool || want.Type == "string" && !isText {
			return nil, fmt.Errorf("%q is not a %s", name, want.Type)
		}
		isGiven := func(v any) bool { return reflect.DeepEqual(v, fields[name]) }
		if want.Enum != nil && !slices.ContainsFunc(want.Enum, isGiven) {
			return nil, fmt.Errorf("%q is not one of %s", name, listed(want.Enum))
		}
	}
	return fields, nil
}

func listed(values []any) string {
	var words []string
	for _, value := range values {
		words = append(words, fmt.Sprint(value))
	}
	return strings.Join(words, ", ")
}

// form is a kind of verdict.
type form struct {
	// field decides, and reason explains.
	field, reason string
	// given, in place of those, is the schema of an answer that only the hook can judge.
	given string
}

var (
	gateForm   = form{field: "block", reason: "reasoning"}
	nudgeForm  = form{field: "fire", reason: "reasoning"}
	clientForm = form{field: "ok", reason: "reason"}     // a prompt hook of settings.json
	gradedForm = form{field: "action", reason: "reason"} // prompt_check
)

func (f form) schema() []byte {
	if f.given != "" {
		return []byte(f.given)
	}
	kind, required := `{"type":"boolean"}`, fmt.Sprintf("%q,%q", f.field, f.reason)
	switch f {
	case gradedForm:
		kind = `{"type":"string","enum":["ok","warning","block"]}`
	case clientForm:
		required = `"ok"`
	}
	return fmt.Appendf(nil,
		`{"type":"object","properties":{%q:%s,%q:{"type":"string"}},"required":[%s],"additionalProperties":false}`,
		f.field, kind, f.reason, required)
}

func (f form) fires(fields map[string]any) bool {
	switch f {
	case gradedForm:
		return fields[f.field] != "ok"
	case clientForm:
		return fields[f.field] == false
	}
	return fields[f.field] == true
}

func (f form) attempts() int {
	if f == gradedForm {
		return 1
	}
	return 3
}
