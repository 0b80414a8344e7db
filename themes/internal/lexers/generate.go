//go:build ignore

// Generate writes lexers.zip and COPYING from the version of chroma that go.mod names.
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

const chosen = `bash c c# c++ clojure cmake css dart diff docker elixir erlang fish go graphql groovy haskell
	hcl html ini
java javascript json julia kotlin lua makefile markdown nix objective-c ocaml perl php powershell protobuf python r
react ruby rust scala scss solidity sql swift terraform toml typescript vue xml yaml zig`

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	using := regexp.MustCompile(`<using lexer="([^"]+)"`)
	done := map[string]bool{}
	for queue := strings.Fields(chosen); len(queue) > 0; queue = queue[1:] {
		lexer := lexers.Get(queue[0])
		if lexer == nil {
			return fmt.Errorf("chroma has no lexer %q", queue[0])
		}
		name := lexer.Config().Name
		if done[name] {
			continue
		}
		done[name] = true
		definition, err := marshal(lexer)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, match := range using.FindAllSubmatch(definition, -1) {
			queue = append(queue, string(match[1]))
		}
		file, err := archive.Create(strings.ToLower(name) + ".xml")
		if err != nil {
			return err
		}
		if _, err := file.Write(definition); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if err := os.WriteFile("lexers.zip", out.Bytes(), 0o644); err != nil {
		return err
	}
	return copyLicence()
}

// marshal writes a lexer as XML. A rule that calls Go code, as the one for Go's raw strings does, yields a string.
func marshal(lexer chroma.Lexer) ([]byte, error) {
	plain, ok := lexer.(*chroma.RegexLexer)
	if !ok {
		inner := reflect.ValueOf(lexer).Elem().FieldByName("Lexer") // Markdown wraps its rules
		if !inner.IsValid() {
			return nil, fmt.Errorf("a %T cannot be written as XML", lexer)
		}
		return marshal(inner.Interface().(chroma.Lexer))
	}
	rules, err := plain.Rules()
	if err != nil {
		return nil, err
	}
	if plain.Config().Name == "Go" {
		for i, rule := range rules["root"] {
			if strings.HasPrefix(rule.Pattern, "(`)") {
				rules["root"][i].Type = chroma.LiteralString
			}
		}
	}
	config := *plain.Config()
	config.Analyse = nil // languages are told by file name, and these patterns would be compiled on loading
	definition, err := chroma.Marshal(chroma.MustNewLexer(&config, func() chroma.Rules { return rules }))
	if err != nil {
		return nil, err
	}
	return sortStates(definition), nil
}

// sortStates makes the output repeatable: chroma writes states in the order of a Go map.
func sortStates(definition []byte) []byte {
	state := regexp.MustCompile(`(?s)<state name="[^"]*"(/>|>.*?</state>)`)
	states := state.FindAll(definition, -1)
	slices.SortFunc(states, bytes.Compare)
	return state.ReplaceAllFunc(definition, func([]byte) []byte {
		next := states[0]
		states = states[1:]
		return next
	})
}

func copyLicence() error {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/alecthomas/chroma/v2").Output()
	if err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "COPYING"))
	if err != nil {
		return err
	}
	return os.WriteFile("COPYING", licence, 0o644)
}
