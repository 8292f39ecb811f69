package report

import (
	"encoding/xml"
	"io"
	"time"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/check"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr,omitempty"`
	Time    float64    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a case for each test, and one for each model that failed. A run that failed in any other way
// gets a case too, so that the report is never green when the command was not.
func JUnit(w io.Writer, r *build.Result, failure error) error {
	suite := junitSuite{Name: "wqrun", Time: milliseconds(time.Since(r.StartedAt))}
	for _, n := range r.Nodes {
		if n.Err != nil {
			suite.add(junitCase{
				Name: n.Node.ID(), Class: string(n.Node.Kind), File: n.Node.File.Path, Error: &junitNote{Message: n.Err.Error()},
			})
		}
	}
	for _, t := range r.Tests {
		c := junitCase{Name: t.Test.ID, Class: t.Test.Kind, File: t.Test.File, Time: milliseconds(t.Duration)}
		switch note := (&junitNote{t.Message, t.FirstRows}); t.Status {
		case check.Fail:
			c.Failure = note
		case check.Error:
			c.Error = note
		case check.Skipped:
			c.Skipped = note
		case check.Warn:
			c.Output = "warning: " + t.Message + "\n" + t.FirstRows
		case check.Pass:
			c.Output = t.Message
		}
		suite.add(c)
	}
	if failure != nil && suite.Failures+suite.Errors == 0 {
		suite.add(junitCase{Name: "run", Class: "wqrun", Error: &junitNote{Message: failure.Error()}})
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(data)+"\n")
	}
	return err
}

func (s *junitSuite) add(c junitCase) {
	s.Cases, s.Tests = append(s.Cases, c), s.Tests+1
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func milliseconds(duration time.Duration) float64 { return duration.Round(time.Millisecond).Seconds() }
