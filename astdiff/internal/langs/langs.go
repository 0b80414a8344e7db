// Package langs is the table of languages. It links no grammar, so the
// generator that reads it builds in a moment.
package langs

//go:generate go run ../gencomments -o comments_gen.go

// Language describes one of ast-grep's languages.
type Language struct {
	Key        string // what hooks call it
	Name       string // what messages call it
	Extensions string // separated by spaces
	// Module is the Go module of the grammar, or "" when there is no usable one.
	// Dialect is the grammar's folder in a module that holds several.
	Module, Dialect string
	// Comments lists the kinds of its comments, separated by spaces, where the module has no node-types.json.
	Comments string
	// Library is set for a language that a project adds.
	Library *Library
	// Sigil stands in for $ where $ cannot start an identifier; "" keeps $.
	Sigil string
	// Openers lists, separated by spaces, how a comment can begin. It is empty
	// only for a language without comments.
	Openers string
	// Body puts the code %s where it usually stands. It is set for languages
	// whose top level reads code otherwise than a function body does.
	Body string
	// Dollars says that $name is a variable in the language itself.
	Dollars bool
	// MaxScannerState is set where the grammar's scanner cannot restore a state
	// of more bytes: Ruby's keeps the length of a heredoc's name in one byte.
	MaxScannerState int
	// ByteScanner says that the scanner passes code points to <ctype.h>.
	ByteScanner bool
	// UnsetScanner says that the scanner keeps a counter in memory that it has not allocated, and never resets it.
	UnsetScanner bool
	// SpelledTokens says that a token is always in the source as its kind spells it: there are no syntax errors.
	SpelledTokens bool
}

const (
	official  = "github.com/tree-sitter/tree-sitter-"
	community = "github.com/tree-sitter-grammars/tree-sitter-"

	micro   = "\u00b5"
	linearB = "\U00010000"

	slashes = "// /*"
	script  = "// /* <!-- -->"

	function = "void f() {\n%s;\n}\n"
	method   = "class C { void f() {\n%s;\n} }\n"
)

// All is every built-in language, sorted by key.
var All = []Language{
	{
		Key: "bash", Name: "Bash", Extensions: "bash bats cgi command env fcgi ksh sh tmux tool zsh",
		Module: official + "bash", Openers: "#", Dollars: true, ByteScanner: true,
	},
	{Key: "c", Name: "C", Extensions: "c h", Module: official + "c", Sigil: linearB, Openers: slashes, Body: function},
	{
		Key: "cpp", Name: "C++", Extensions: "c++ cc cpp cu cxx hh hpp ino",
		Module: official + "cpp", Sigil: linearB, Openers: slashes, Body: function,
	},
	{
		Key: "cs", Name: "C#", Extensions: "cs",
		Module: official + "c-sharp", Sigil: micro, Openers: slashes, Body: method,
	},
	{
		Key: "css", Name: "CSS", Extensions: "css scss",
		Module: official + "css", Sigil: "_", Openers: slashes, Body: "a {\n%s;\n}\n",
	},
	{Key: "dart", Name: "Dart", Extensions: "dart"},
	{Key: "ex", Name: "Elixir", Extensions: "ex exs"},
	{
		Key: "go", Name: "Go", Extensions: "go",
		Module: official + "go", Sigil: micro, Openers: slashes, Body: "func f() {\n%s\n}\n",
	},
	{
		Key: "hcl", Name: "HCL", Extensions: "hcl nomad tf tfvars workflow",
		Module: community + "hcl", Sigil: micro, Openers: "# // /*",
	},
	{Key: "hs", Name: "Haskell", Extensions: "hs", Module: official + "haskell", Sigil: micro, Openers: "-- {-"},
	{Key: "html", Name: "HTML", Extensions: "htm html xhtml", Module: official + "html", Sigil: "z", Openers: "<!"},
	{Key: "java", Name: "Java", Extensions: "java", Module: official + "java", Openers: slashes, Body: method},
	{Key: "js", Name: "JavaScript", Extensions: "cjs js jsx mjs", Module: official + "javascript", Openers: script},
	{Key: "json", Name: "JSON", Extensions: "json", Module: official + "json", Openers: slashes},
	{
		Key: "kotlin", Name: "Kotlin", Extensions: "kt ktm kts",
		Module: "github.com/fwcd/tree-sitter-kotlin", Sigil: micro, Openers: slashes,
	},
	{Key: "lua", Name: "Lua", Extensions: "lua", Module: community + "lua", Openers: "--"},
	{
		Key: "md", Name: "Markdown", Extensions: "markdown md",
		Module: community + "markdown", Dialect: "tree-sitter-markdown", ByteScanner: true, SpelledTokens: true,
	},
	{Key: "nix", Name: "Nix", Extensions: "nix"},
	{
		Key: "php", Name: "PHP", Extensions: "php",
		Module: official + "php", Dialect: "php_only", Sigil: micro, Openers: "# // /*", Dollars: true,
	},
	{
		Key: "py", Name: "Python", Extensions: "bazel bzl py py3 pyi",
		Module: official + "python", Sigil: micro, Openers: "#",
	},
	{
		Key: "rb", Name: "Ruby", Extensions: "gemspec rb rbw",
		Module: official + "ruby", Sigil: micro, Openers: "# =begin", Dollars: true, MaxScannerState: 256,
	},
	{Key: "rs", Name: "Rust", Extensions: "rs", Module: official + "rust", Sigil: micro, Openers: slashes},
	{Key: "scala", Name: "Scala", Extensions: "sbt sc scala", Module: official + "scala", Openers: "// /* #!"},
	{Key: "solidity", Name: "Solidity", Extensions: "sol"},
	{
		// The grammar's own module has a test that imports a wrong path, which fails `go mod tidy`.
		Key: "swift", Name: "Swift", Extensions: "swift", Module: "github.com/alexaandru/go-sitter-forest/swift",
		Comments: "comment multiline_comment", Sigil: micro, Openers: slashes, UnsetScanner: true,
	},
	{
		Key: "ts", Name: "TypeScript", Extensions: "cts mts ts",
		Module: official + "typescript", Dialect: "typescript", Openers: script,
	},
	{Key: "tsx", Name: "TSX", Extensions: "tsx", Module: official + "typescript", Dialect: "tsx", Openers: script},
	{Key: "yaml", Name: "YAML", Extensions: "yaml yml", Module: community + "yaml", Openers: "#"},
}

// Find returns the language with that key, or nil. A project's own comes first.
func Find(key string) *Language {
	for _, l := range Custom() {
		if l.Key == key {
			return l
		}
	}
	for i := range All {
		if All[i].Key == key {
			return &All[i]
		}
	}
	return nil
}
