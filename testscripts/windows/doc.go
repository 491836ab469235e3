// Package windows tests modctl.exe in the real claude.exe. On Linux, .ci/run has Wine run these tests.
package windows
