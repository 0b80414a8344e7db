package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
)

func TestGeneratedFileIsCurrent(t *testing.T) {
	want, err := generate(langs.All, readNodeTypes)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../langs/comments_gen.go"); !bytes.Equal(got, want) {
		t.Errorf("comments_gen.go is stale (%v): run go generate ./astdiff/...", err)
	}
}

func TestOnlyMarkdownMayLackComments(t *testing.T) {
	read := func(langs.Language) ([]byte, error) {
		return []byte(`[{"type": "text", "named": true}, {"type": "comment", "named": false}]`), nil
	}
	if _, err := generate([]langs.Language{*langs.Find("md")}, read); err != nil {
		t.Error(err)
	}
	if _, err := generate([]langs.Language{*langs.Find("lua")}, read); err == nil ||
		!strings.Contains(err.Error(), "Lua grammar has no comment kinds") {
		t.Errorf("got %v", err)
	}
}

func TestPartsOfCommentsAreLeftOut(t *testing.T) {
	got, err := commentKinds([]byte(`[
		{"type": "line_comment", "named": true, "fields": {"doc": {"types": [{"type": "doc_comment", "named": true}]}}},
		{"type": "comment", "named": true, "children": {"types": [{"type": "comment_content"}, {"type": "comment"}]}},
		{"type": "file", "named": true, "children": {"types": [{"type": "line_comment"}]}},
		{"type": "doc_comment", "named": true}, {"type": "comment_content", "named": true}]`))
	if !slices.Equal(got, []string{"comment", "line_comment"}) {
		t.Errorf("got %v, %v", got, err)
	}
}
