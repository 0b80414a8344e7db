package focus

import (
	"io/fs"
	"slices"
	"strings"
)

// countSkills counts real folders: a link to one is no skill.
func countSkills(project fs.FS) (count int) {
	entries, _ := fs.ReadDir(project, ".claude/skills") // no folder, no skills
	for _, entry := range entries {
		if entry.IsDir() {
			count++
		}
	}
	return count
}

const maxFolderDepth = 4

// findInfra names the kinds of infrastructure whose files the project has.
func findInfra(project fs.FS) []string {
	workflows, _ := fs.ReadDir(project, ".github/workflows")
	found := map[string]bool{"GitHub Actions": len(workflows) > 0}
	// A folder that cannot be read counts as empty.
	_ = fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if entry.IsDir() {
			if strings.Count(path, "/") >= maxFolderDepth ||
				slices.Contains([]string{"node_modules", ".git", "skills_library"}, entry.Name()) {
				return fs.SkipDir
			}
			return nil
		}
		mark := func(label string, holds bool) { found[label] = found[label] || holds }
		mark("Terraform", strings.HasSuffix(path, ".tf"))
		mark("bicep", strings.HasSuffix(path, ".bicep"))
		mark("azure.yaml/azd", path == "azure.yaml" || path == "azure.yml")
		mark("Docker", path == "Dockerfile" || strings.HasPrefix(path, "Dockerfile."))
		mark("GitLab CI", path == ".gitlab-ci.yml")
		mark("Kubernetes", strings.Contains(path, "k8s") ||
			strings.Contains(path, "deployment") && strings.HasSuffix(path, ".yaml"))
		return nil
	})
	labels := []string{"Terraform", "bicep", "azure.yaml/azd", "Docker", "GitLab CI", "GitHub Actions", "Kubernetes"}
	return slices.DeleteFunc(labels, func(label string) bool { return !found[label] })
}
