package claude

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
)

// SecurityPlugin is Claude Code's own, which protects an organisation's rules from a person's plugins. guardID is its full name.
const SecurityPlugin, guardID = "sec-default@builtin", "cc-plugin-" + SecurityPlugin

// WithoutSecurityPlugin returns the managed settings file whose prependPlugins turns that plugin off, or "".
func (s *Setup) WithoutSecurityPlugin() string {
	if s.settings.managed(func(f settingsFile) bool {
		return slices.Contains(f.PrependPlugins, SecurityPlugin) || slices.Contains(f.PrependPlugins, guardID)
	}) != "" {
		return ""
	}
	return s.settings.managed(func(f settingsFile) bool { return f.PrependPlugins != nil })
}

// WithholdsEventsFrom reports whether the security plugin stands above a plugin, as far as the managed settings and the login tell.
func (s *Setup) WithholdsEventsFrom(p Plugin) bool {
	plan := s.state().OAuthAccount.OrganizationType
	isCompany := strings.HasSuffix(plan, "_team") || strings.HasSuffix(plan, "_enterprise") || s.settings.managed(func(f settingsFile) bool { return disk.Exists(f.path) }) != ""
	isSeated := s.settings.managed(func(f settingsFile) bool {
		return slices.Contains(f.PrependPlugins, p.id()) || slices.Contains(f.AppendPlugins, p.id())
	}) != ""
	return isCompany && !isSeated && s.WithoutSecurityPlugin() == ""
}
