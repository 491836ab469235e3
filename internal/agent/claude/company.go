package claude

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
)

const (
	// SecurityPlugin is the plugin of Claude Code's own that protects an organisation's rules from a person's plugins.
	SecurityPlugin = "sec-default@builtin"
	// securityPluginID is its full name.
	securityPluginID = "cc-plugin-" + SecurityPlugin
)

// WithoutSecurityPlugin returns the managed settings file whose prependPlugins turns that plugin off, or "".
func (s *Setup) WithoutSecurityPlugin() string {
	namesIt := func(f settingsFile) bool {
		return slices.Contains(f.PrependPlugins, SecurityPlugin) || slices.Contains(f.PrependPlugins, securityPluginID)
	}
	if s.settings.managedFile(namesIt) != "" {
		return ""
	}
	return s.settings.managedFile(func(f settingsFile) bool { return f.PrependPlugins != nil })
}

// WithholdsEventsFrom reports whether the security plugin stands above a plugin, as far as the managed settings and the login tell.
func (s *Setup) WithholdsEventsFrom(p Plugin) bool {
	plan := s.state().OAuthAccount.OrganizationType
	isManaged := s.settings.managedFile(func(f settingsFile) bool { return disk.Exists(f.path) }) != ""
	isCompany := isManaged || strings.HasSuffix(plan, "_team") || strings.HasSuffix(plan, "_enterprise")
	isPlacedByCompany := s.settings.managedFile(func(f settingsFile) bool {
		return slices.Contains(f.PrependPlugins, p.id()) || slices.Contains(f.AppendPlugins, p.id())
	}) != ""
	return isCompany && !isPlacedByCompany && s.WithoutSecurityPlugin() == ""
}
