// Package problem holds the errors that users can mend themselves, and decides the exit code.
package problem

import (
	"errors"
	"fmt"
)

// inputError is a fault in the usage, the project or the input, as opposed to a model or test that failed.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input returns an error that exits with code 2. It formats as fmt.Errorf does.
func Input(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

// At is Input with a position in front. Line 0 stands for the whole file.
func At(path string, line int, format string, args ...any) error {
	return Input("%s: %w", Position(path, line), fmt.Errorf(format, args...))
}

// Position writes "path:line", or the path alone for line 0.
func Position(path string, line int) string {
	if line <= 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// ExitCode is 0 for no error, 2 if any error in the chain came from Input or At, and 1 otherwise.
func ExitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.As(err, &inputError{}):
		return 2
	default:
		return 1
	}
}
