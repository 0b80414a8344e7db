// Package docs embeds the example gates of the manual.
package docs

import "embed"

// Examples holds the example gate files, as examples/NAME.yaml.
//
//go:embed examples/*.yaml
var Examples embed.FS
