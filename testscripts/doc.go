// Package testscripts holds the end-to-end tests, which all run the real modctl program.
//
//   - sessions/ are played by "modctl test", on the simulator and in the real client.
//   - cli/ test the command line.
//   - client_test.go runs built plugins under a plain "claude -p", with nothing made up but the model.
package testscripts
