// Package grammars links the tree-sitter grammars. No other package imports one.
package grammars

import (
	"unsafe"

	"github.com/alexaandru/go-sitter-forest/swift"
	kotlin "github.com/fwcd/tree-sitter-kotlin/bindings/go"
	hcl "github.com/tree-sitter-grammars/tree-sitter-hcl/bindings/go"
	lua "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"
	markdown "github.com/tree-sitter-grammars/tree-sitter-markdown/bindings/go"
	yaml "github.com/tree-sitter-grammars/tree-sitter-yaml/bindings/go"
	bash "github.com/tree-sitter/tree-sitter-bash/bindings/go"
	csharp "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"
	c "github.com/tree-sitter/tree-sitter-c/bindings/go"
	cpp "github.com/tree-sitter/tree-sitter-cpp/bindings/go"
	css "github.com/tree-sitter/tree-sitter-css/bindings/go"
	golang "github.com/tree-sitter/tree-sitter-go/bindings/go"
	haskell "github.com/tree-sitter/tree-sitter-haskell/bindings/go"
	html "github.com/tree-sitter/tree-sitter-html/bindings/go"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	json "github.com/tree-sitter/tree-sitter-json/bindings/go"
	php "github.com/tree-sitter/tree-sitter-php/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	ruby "github.com/tree-sitter/tree-sitter-ruby/bindings/go"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
	scala "github.com/tree-sitter/tree-sitter-scala/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

// Language returns the TSLanguage for a language key, or nil.
func Language(key string) unsafe.Pointer {
	switch key {
	case "bash":
		return bash.Language()
	case "c":
		return c.Language()
	case "cpp":
		return cpp.Language()
	case "cs":
		return csharp.Language()
	case "css":
		return css.Language()
	case "go":
		return golang.Language()
	case "hcl":
		return hcl.Language()
	case "hs":
		return haskell.Language()
	case "html":
		return html.Language()
	case "java":
		return java.Language()
	case "js":
		return javascript.Language()
	case "json":
		return json.Language()
	case "kotlin":
		return kotlin.Language()
	case "lua":
		return lua.Language()
	case "md":
		return markdown.Language()
	case "php":
		return php.LanguagePHPOnly()
	case "py":
		return python.Language()
	case "rb":
		return ruby.Language()
	case "rs":
		return rust.Language()
	case "scala":
		return scala.Language()
	case "swift":
		return swift.GetLanguage()
	case "ts":
		return typescript.LanguageTypescript()
	case "tsx":
		return typescript.LanguageTSX()
	case "yaml":
		return yaml.Language()
	}
	return nil
}
