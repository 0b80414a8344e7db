package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/store"
)

// witness is compiled beside the JSON grammar. It leaves a file when the library is loaded, and has a grammar that is
// too new.
const witness = `#include <stdio.h>
__attribute__((constructor)) static void loaded(void) { fclose(fopen(TRACE, "w")); }
const void *from_the_future(void) { static unsigned language[128] = {99}; return language; }
`

const customLanguages = "\ufeffcustomLanguages:\r\n" + `
  json: {libraryPath: g.so, extensions: [DATA]}
  each:
    extensions: [each]
    languageSymbol: tree_sitter_json
    libraryPath:
      x86_64-unknown-linux-gnu: g.so
      aarch64-unknown-linux-gnu: g.so
      x86_64-apple-darwin: g.so
      aarch64-apple-darwin: g.so
  elsewhere: {libraryPath: {sparc-sun-solaris: g.so}, extensions: [elsewhere]}
  nameless: {libraryPath: g.so, extensions: [nameless]}
  absent: {libraryPath: none.so, extensions: [absent]}
  future: {libraryPath: g.so, extensions: [future], languageSymbol: from_the_future}
`

func TestCustomGrammarsLoadOnlyWithConsent(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}",
		"github.com/tree-sitter/tree-sitter-json").Output()
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs the JSON grammar's source and cc:", err)
	}
	project, source := t.TempDir(), filepath.Join(strings.TrimSpace(string(module)), "src")
	config, trace := filepath.Join(project, "sgconfig.yml"), filepath.Join(project, "trace")
	if err := os.WriteFile(config, []byte(customLanguages), 0o600); err != nil {
		t.Fatal(err)
	}
	cc := exec.Command("cc", "-shared", "-fPIC", "-o", filepath.Join(project, "g.so"), "-I", source,
		`-DTRACE="`+trace+`"`, filepath.Join(source, "parser.c"), "-x", "c", "-")
	cc.Stdin = strings.NewReader(witness)
	if out, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	fixture.ScratchHome(t)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Cleanup(func() { astdiff.UseCustom(nil) })
	cmd := &cobra.Command{}
	cmd.SetOut(new(bytes.Buffer))
	introduced := func(file string) ([]astdiff.Match, error) {
		c, err := astdiff.NewEdit(`[1]`, `[1, 22]`, astdiff.LangOf(file)).Compare(astdiff.Kinds("number"))
		return c.Introduced, err
	}

	useLanguages(cmd, project, false)
	_, err = introduced("a.data")
	if unknown := contexts.AsUnknown(err); unknown == nil || !strings.Contains(unknown.Why, "`hooktui trust ") {
		t.Errorf("without consent: %v", err)
	}
	if _, err := os.Stat(trace); err == nil {
		t.Fatal("the library ran without consent")
	}

	trusted, _ := store.DefaultTrust()
	if err := grantTrust(cmd, trusted, config); err != nil {
		t.Fatal(err)
	}
	useLanguages(cmd, project, false)
	for _, file := range []string{"a.data", "a.each"} {
		if found, err := introduced(file); len(found) != 1 || found[0].Text != "22" {
			t.Errorf("%s: got %v, %v", file, found, err)
		}
	}
	for file, cause := range map[string]string{
		"a.elsewhere": "names no library for", "a.nameless": "no function tree_sitter_nameless",
		"a.absent": "none.so", "a.future": "ABI version 99",
	} {
		_, err := introduced(file)
		if unknown := contexts.AsUnknown(err); unknown == nil || !strings.Contains(unknown.Why, cause) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}
