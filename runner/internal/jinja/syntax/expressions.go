package syntax

import "slices"

// tuple reads one item, or several with commas between them.
func (p *parser) tuple(item func() Node) Node {
	start, first := p.here(), item()
	if !p.peek().is(",") {
		return first
	}
	items := []Node{first}
	for p.accept(",") && !p.peek().is("}}", "%}", ")", "in") {
		items = append(items, item())
	}
	return &Sequence{start, items, true}
}

func (p *parser) expression() Node {
	defer p.restoreDepth(p.depth)
	start, value := p.here(), p.or()
	for p.accept("if") {
		p.deeper()
		choice := &Choice{at: start, Then: value, Condition: p.or()}
		if p.accept("else") {
			choice.Else = p.expression()
		}
		value = choice
	}
	return value
}

// binary reads operands that are joined from the left, as in Jinja even those of ** are.
func (p *parser) binary(operand func() Node, operators ...string) Node {
	defer p.restoreDepth(p.depth)
	left := operand()
	for p.peek().is(operators...) {
		p.deeper()
		left = &Binary{p.here(), p.take().text, left, operand()}
	}
	return left
}

func (p *parser) or() Node      { return p.binary(p.and, "or") }
func (p *parser) and() Node     { return p.binary(p.not, "and") }
func (p *parser) sum() Node     { return p.binary(p.concat, "+", "-") }
func (p *parser) concat() Node  { return p.binary(p.product, "~") }
func (p *parser) product() Node { return p.binary(p.power, "*", "/", "//", "%") }
func (p *parser) power() Node   { return p.binary(p.filtered, "**") }

func (p *parser) not() Node {
	if !p.peek().is("not") {
		return p.comparison()
	}
	defer p.restoreDepth(p.depth)
	p.deeper()
	return &Unary{p.here(), p.take().text, p.not()}
}

func (p *parser) comparison() Node {
	start, first := p.here(), p.sum()
	var operators []string
	var others []Node
	for p.peek().is("==", "!=", "<", "<=", ">", ">=", "in") || p.peek().is("not") && p.second().is("in") {
		operator := p.take().text
		if operator == "not" {
			operator += " " + p.take().text
		}
		operators, others = append(operators, operator), append(others, p.sum())
	}
	if operators == nil {
		return first
	}
	return &Comparison{start, operators, slices.Insert(others, 0, first)}
}

func (p *parser) filtered() Node {
	defer p.restoreDepth(p.depth)
	for value := p.signed(); ; p.deeper() {
		switch {
		case p.accept("|"):
			value = p.filter(value)
		case p.accept("is"):
			value = p.test(value)
		case p.peek().is("("):
			value = &Call{p.here(), value, p.arguments()}
		default:
			return value
		}
	}
}

func (p *parser) signed() Node {
	defer p.restoreDepth(p.depth)
	if p.deeper(); p.peek().is("-", "+") {
		return &Unary{p.here(), p.take().text, p.signed()}
	}
	return p.postfix(p.primary())
}

func (p *parser) filter(of Node) Node {
	filter := &Filter{at: p.here(), Of: of, Name: p.name()}
	if p.peek().is("(") {
		filter.Arguments = p.arguments()
	}
	return filter
}

func (p *parser) test(of Node) Node {
	isNegated := p.accept("not")
	test := &Filter{at: p.here(), Of: of, Name: p.name(), IsTest: true}
	switch next := p.peek(); {
	case next.is("("):
		test.Arguments = p.arguments()
	case next.kind == constant || next.is("[", "{") || next.kind == name && !next.is("else", "or", "and"):
		test.Arguments = []Argument{{Value: p.postfix(p.primary())}}
	}
	if isNegated {
		return &Unary{test.at, "not", test}
	}
	return test
}

var namedConstants = map[string]any{
	"true": true, "True": true, "false": false, "False": false, "none": nil, "None": nil,
}

func (p *parser) primary() Node {
	start := p.here()
	switch next := p.peek(); {
	case next.kind == name:
		if value, isConstant := namedConstants[p.take().text]; isConstant {
			return &Constant{start, value}
		}
		return &Name{start, next.text}
	case next.kind == constant:
		return &Constant{start, p.constant()}
	case p.accept("("):
		if p.accept(")") {
			return &Sequence{at: start, IsTuple: true}
		}
		value := p.tuple(p.expression)
		p.expect(")")
		return value
	case p.accept("["):
		list := &Sequence{at: start}
		p.list("]", func() { list.Items = append(list.Items, p.expression()) })
		return list
	case p.accept("{"):
		dict := &Dict{at: start}
		p.list("}", func() {
			dict.Keys = append(dict.Keys, p.expression())
			p.expect(":")
			dict.Values = append(dict.Values, p.expression())
		})
		return dict
	}
	p.unexpected("a value")
	return nil
}

// constant joins texts that stand side by side.
func (p *parser) constant() any {
	value := p.take().value
	for {
		left, isText := value.(string)
		right, isAlsoText := p.peek().value.(string)
		if !isText || !isAlsoText {
			return value
		}
		p.take()
		value = left + right
	}
}

func (p *parser) postfix(value Node) Node {
	defer p.restoreDepth(p.depth)
	for ; ; p.deeper() {
		switch start := p.here(); {
		case p.accept("."):
			if _, isIndex := p.peek().value.(int); isIndex {
				value = &Item{start, value, &Constant{start, p.take().value}}
			} else {
				value = &Attribute{start, value, p.name()}
			}
		case p.accept("["):
			value = p.subscript(start, value)
			p.expect("]")
		case p.peek().is("("):
			value = &Call{start, value, p.arguments()}
		default:
			return value
		}
	}
}

func (p *parser) subscript(start at, of Node) Node {
	slice := &Slice{at: start, Of: of}
	if !p.peek().is(":") {
		if slice.Bounds[0] = p.tuple(p.expression); !p.peek().is(":") {
			return &Item{start, of, slice.Bounds[0]}
		}
	}
	for i := 1; i < 3 && p.accept(":"); i++ {
		if !p.peek().is(":", "]") {
			slice.Bounds[i] = p.expression()
		}
	}
	return slice
}

func (p *parser) arguments() []Argument {
	var all []Argument
	p.expect("(")
	p.list(")", func() {
		var label string
		if p.peek().is("*", "**") {
			label = p.take().text
		} else if p.peek().kind == name && p.second().is("=") {
			label = p.take().text
			p.take()
		} else if len(all) > 0 && all[len(all)-1].Name != "" {
			fail(p.here().place, "an argument without a name can't follow one with a name")
		}
		all = append(all, Argument{label, p.expression()})
	})
	return all
}
