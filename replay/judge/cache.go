package judge

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay"
)

const cacheVersion = 1

// entry is one file of the cache. The prompt is not kept.
type entry struct {
	Version int    `json:"version"`
	Reply   string `json:"reply"`
}

// DefaultCacheDir is the folder for verdicts in the user's cache folder, or "" where there is none.
func DefaultCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "hooktui", "verdicts")
}

// path is the cache file for a question. The hash covers the command's folder too, since ./judge is another program in
// another folder.
func (c *Client) path(q replay.Inquiry) string {
	dir := ""
	if c.options.Command != "" {
		dir = disk.Absolute(c.options.Dir)
	}
	sum := sha256.Sum256([]byte(c.options.Command + "\x00" + dir + "\x00" + q.Digest()))
	return filepath.Join(c.options.CacheDir, fmt.Sprintf("%x.json", sum))
}

// Cached is the verdict that the cache holds for a question. It calls nothing.
func (c *Client) Cached(q replay.Inquiry) (reply string, ok bool) {
	if c.options.CacheDir == "" {
		return "", false
	}
	var e entry
	path := c.path(q)
	disk.NoteInput(path)
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &e) != nil || e.Version != cacheVersion {
		return "", false
	}
	_, err := q.Parse(e.Reply)
	return e.Reply, err == nil
}

// keep stores a verdict. A cache that cannot be written costs a later call, and must not cost this verdict.
func (c *Client) keep(q replay.Inquiry, reply string) {
	if _, err := q.Parse(reply); err != nil || c.options.CacheDir == "" {
		return
	}
	data, err := json.Marshal(entry{cacheVersion, reply})
	if err == nil && os.MkdirAll(c.options.CacheDir, 0o700) == nil {
		_ = disk.Replace(c.path(q), append(data, '\n'))
	}
}
