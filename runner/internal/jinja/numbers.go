package jinja

import (
	"errors"
	"fmt"
	"math"
	"regexp"

	"github.com/nikolalohinski/gonja/v2/exec"
)

// operatorCall is the function that stands for the operators **, // and %.
const operatorCall = "wqrun_operator"

// operate follows Python: whole numbers stay whole, division rounds down, and % on text fills it in.
func operate(e *exec.Evaluator, arguments *exec.VarArgs) *exec.Value {
	operator, left, right := arguments.Args[0].String(), arguments.Args[1], arguments.Args[2]
	if operator == "%" && left.IsString() {
		values := exec.ValuesList{right}
		if right.IsList() {
			values = items(right)
		}
		return format(e, left, &exec.VarArgs{Args: values})
	} else if !left.IsNumber() || !right.IsNumber() {
		return exec.AsValue(fmt.Errorf("%s needs two numbers", operator))
	}
	a, b := left.Float(), right.Float()
	result := math.Pow(a, b)
	switch {
	case operator == "**":
	case b == 0:
		return exec.AsValue(errors.New("division by zero"))
	case operator == "//":
		result = math.Floor(a / b)
	default:
		result = a - b*math.Floor(a/b)
	}
	if left.IsInteger() && right.IsInteger() && result == math.Trunc(result) && math.Abs(result) < math.MaxInt64 {
		return exec.AsValue(int(result))
	}
	return exec.AsValue(result)
}

// printed lets %s take any value, and %f and %d any number. Go's own verbs would write a complaint into the text.
type printed struct{ *exec.Value }

func (p printed) Format(state fmt.State, verb rune) {
	var value any = p.String()
	if p.IsNumber() && (verb == 'd' || verb == 'x') {
		value = p.Integer()
	} else if p.IsNumber() && verb != 's' {
		value = p.Float()
	}
	_, _ = fmt.Fprintf(state, fmt.FormatString(state, verb), value)
}

func format(_ *exec.Evaluator, in *exec.Value, arguments *exec.VarArgs) *exec.Value {
	if in.IsError() {
		return in
	}
	values := make([]any, len(arguments.Args))
	for i, argument := range arguments.Args {
		values[i] = printed{argument}
	}
	text := fmt.Sprintf(in.String(), values...)
	if complaint.MatchString(text) {
		return exec.AsValue(fmt.Errorf("the values don't fit the format %q", in.String()))
	}
	return exec.AsValue(text)
}

// listedRange is range() as a list. gonja's own is empty the second time it is looped over.
func listedRange(arguments *exec.VarArgs) *exec.Value {
	bounds := []int{0, 0, 1}
	for i, argument := range arguments.Args {
		if !argument.IsInteger() || i > 2 {
			return exec.AsValue(errors.New("range takes one to three whole numbers"))
		}
		bounds[i] = argument.Integer()
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if len(arguments.Args) == 1 {
		start, stop = 0, start
	}
	if step == 0 || (stop-start)/step > maxRange {
		return exec.AsValue(fmt.Errorf("range gives at most %d numbers", maxRange))
	}
	all := exec.ValuesList{}
	for n := start; step > 0 && n < stop || step < 0 && n > stop; n += step {
		all = append(all, exec.AsValue(n))
	}
	return exec.AsValue(all)
}

const maxRange = 100_000

var complaint = regexp.MustCompile(`%!\w?\(`)
