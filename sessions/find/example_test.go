package find_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/sessions/find"
)

func ExampleStore_Project() {
	config, _ := os.MkdirTemp("", "config") // find.ConfigDir() is the client's own
	defer os.RemoveAll(config)
	folder := filepath.Join(config, "projects", "-home-dev-my-app")
	os.MkdirAll(folder, 0o755)
	os.WriteFile(filepath.Join(folder, "7f3a.jsonl"),
		[]byte(`{"type":"user","sessionId":"7f3a","cwd":"/home/dev/my.app","message":{"content":"Fix the login"}}`),
		0o644)

	entries, _ := find.Store(config).Project("/home/dev/my.app")
	for _, e := range entries {
		fmt.Println(e.ID, e.Title)
	}
	// Output: 7f3a Fix the login
}
