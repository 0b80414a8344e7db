package focus

// GroundingLevels lists the grounding levels, loosest first.
func GroundingLevels() []string { return []string{knowledge, balanced, localFirst, strictLocal} }

// PracticalLevels lists the levels of practical focus, loosest first.
func PracticalLevels() []string {
	return []string{exploratory, balanced, architectureFirst, deployReady}
}

const (
	knowledge         = "knowledge"
	balanced          = "balanced"
	localFirst        = "local-first"
	strictLocal       = "strict-local"
	exploratory       = "exploratory"
	architectureFirst = "architecture-first"
	deployReady       = "deploy-ready"
)

// Config is all the settings of one focus hook. Start from [NewConfig].
// Bundles store it as this JSON.
type Config struct {
	Rules      string     `json:"rules"`
	Grounding  Grounding  `json:"context_focus"`
	Practical  Practical  `json:"practical_focus"`
	Thresholds Thresholds `json:"thresholds"`
	// SkillCount, if set, stands in for the number of installed skills.
	SkillCount *int `json:"skill_count,omitempty"`
	// Notices say what [Config.Read] found wrong, each with its file and key.
	Notices []string `json:"notices,omitempty"`
}

// Source is where a group of settings comes from.
type Source struct {
	// Inline means that no file is read. Otherwise Path is the file, or "" for the usual one.
	Inline bool   `json:"inline,omitempty"`
	Path   string `json:"path,omitempty"`
	// Found says what [Config.Read] made of the file, such as "the defaults, since there is no home folder". It is ""
	// before Read.
	Found string `json:"found,omitempty"`
}

// Grounding is the settings of context-focus.json.
type Grounding struct {
	Source                    Source  `json:"source"`
	Enabled                   bool    `json:"enabled"`
	Level                     string  `json:"level"`
	AutoEscalateOnSessionSize bool    `json:"autoEscalateOnSessionSize"`
	InjectEveryPrompt         bool    `json:"injectEveryPrompt"`
	LimitSkillCatalogHints    bool    `json:"limitSkillCatalogHints"`
	ManySkillsThreshold       float64 `json:"manySkillsThreshold"`
}

// Practical is the settings of practical-focus.json.
type Practical struct {
	Source                   Source `json:"source"`
	Enabled                  bool   `json:"enabled"`
	Level                    string `json:"level"`
	InjectEveryPrompt        bool   `json:"injectEveryPrompt"`
	RecommendDeploymentSkill bool   `json:"recommendDeploymentSkill"`
	RequireValidationSteps   bool   `json:"requireValidationSteps"`
}

// NewConfig returns the defaults under a rule set, [Document] or [Script].
func NewConfig(rules string) *Config {
	return &Config{
		Rules: rules,
		Grounding: Grounding{
			Enabled: true, Level: balanced, AutoEscalateOnSessionSize: true, InjectEveryPrompt: true,
			LimitSkillCatalogHints: true, ManySkillsThreshold: 12,
		},
		Practical: Practical{Level: architectureFirst, InjectEveryPrompt: true, RecommendDeploymentSkill: true,
			RequireValidationSteps: true},
		Thresholds: Thresholds{WarnBytes: 4 << 20, CriticalBytes: 10 << 20, WarnTokens: 100_000,
			CriticalTokens: 200_000},
	}
}
