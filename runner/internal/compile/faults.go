package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
)

// fail notes an error, once, and tells whether there was one.
func (c *compiler) fail(err error) bool {
	if err != nil && !slices.ContainsFunc(c.errors, func(other error) bool { return other.Error() == err.Error() }) {
		c.errors = append(c.errors, err)
	}
	return err != nil
}

func (c *compiler) failure() error { return errors.Join(c.errors...) }

// blame does the work for one node or test. In a dbt project its errors become its fault, which stops only a command
// that needs it, so that --exclude gets past what is not supported.
func (c *compiler) blame(fault *error, work func()) {
	if c.project.Dbt == nil {
		work()
		return
	}
	others := c.errors
	c.errors = nil
	if earlier, isJoined := (*fault).(interface{ Unwrap() []error }); isJoined {
		c.errors = slices.Clone(earlier.Unwrap())
	}
	work()
	*fault, c.errors = c.failure(), others
}

// ignoreOrFail is for what dbt only warns of.
func (c *compiler) ignoreOrFail(place project.Place, what string, err error) {
	if c.project.Dbt == nil {
		c.fail(err)
	} else {
		c.ignored = append(c.ignored, project.Ignored{Place: place, What: what})
	}
}

// warning names, in one message, all that a dbt project says to no effect.
func (c *compiler) warning() string {
	var order []string
	places := map[string][]project.Place{}
	for _, item := range slices.Concat(c.project.Dbt.Ignored, c.ignored) {
		if places[item.What] == nil {
			order = append(order, item.What)
		}
		if !slices.Contains(places[item.What], item.Place) {
			places[item.What] = append(places[item.What], item.Place)
		}
	}
	var message strings.Builder
	for i, what := range order {
		if i == 0 {
			message.WriteString("these parts of the dbt project are passed over:")
		}
		fmt.Fprintf(&message, "\n  %s: %s", places[what][0].Position(), what)
		if more := len(places[what]) - 1; more > 0 {
			fmt.Fprintf(&message, ", and in %d more", more)
		}
	}
	return message.String()
}
