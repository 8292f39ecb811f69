package python

import (
	"errors"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// IsNumber is also true of a boolean, which counts as 0 or 1.
func IsNumber(value any) bool { return number(value) != nil }

// number returns an int, a *big.Int or a float64, or nil for what is no number.
func number(value any) any {
	switch v := value.(type) {
	case int, *big.Int, float64:
		return v
	case bool:
		if v {
			return 1
		}
		return 0
	}
	return nil
}

func whole(value any) *big.Int {
	if large, isLarge := value.(*big.Int); isLarge {
		return large
	}
	return big.NewInt(int64(Int(value)))
}

// FromBig returns a whole number as an int if it fits.
func FromBig(n *big.Int) any {
	if checkBits(n.BitLen()); n.IsInt64() {
		return int(n.Int64())
	}
	return n
}

func checkBits(bits int) {
	if bits > maxBits {
		Exceed("a number grew past %d bits", maxBits)
	}
}

// Float returns a value that must be a number.
func Float(value any) float64 {
	switch v := number(value).(type) {
	case float64:
		return v
	case int:
		return float64(v)
	case *big.Int:
		return nearest(new(big.Rat).SetInt(v))
	}
	Fail("expected a number, found %s", Kind(value))
	return 0
}

func nearest(ratio *big.Rat) float64 {
	result, _ := ratio.Float64()
	return finite(result)
}

func finite(result float64) float64 {
	if math.IsInf(result, 0) || math.IsNaN(result) {
		Fail("the number is out of range")
	}
	return result
}

// Truncate drops a number's fraction.
func Truncate(value any) any {
	if fraction, isFloat := value.(float64); isFloat {
		n, _ := big.NewFloat(finite(fraction)).Int(nil)
		return FromBig(n)
	}
	return FromBig(whole(value))
}

func arithmetic(operator string, a, b any) any {
	if (operator[0] == '/' || operator == "%") && !Truth(b) {
		Fail("division by zero")
	}
	_, aIsFloat := a.(float64)
	_, bIsFloat := b.(float64)
	if aIsFloat || bIsFloat || operator == "**" && whole(b).Sign() < 0 {
		return floatArithmetic(operator, Float(a), Float(b))
	}
	x, y, result := whole(a), whole(b), new(big.Int)
	switch operator {
	case "+":
		result.Add(x, y)
	case "-":
		result.Sub(x, y)
	case "*":
		result.Mul(x, y)
	case "/":
		return math.Copysign(nearest(new(big.Rat).SetFrac(x, y)), float64((x.Sign()|1)*y.Sign()))
	case "**":
		if x.BitLen() > 1 {
			checkBits(min(Int(b), maxBits+1) * (x.BitLen() - 1))
		}
		result.Exp(x, y, nil)
	default:
		quotient, remainder := floorDivide(x, y)
		if result = quotient; operator == "%" {
			result = remainder
		}
	}
	return FromBig(result)
}

// floorDivide rounds down, so that the remainder has the divisor's sign.
func floorDivide(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign()*y.Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

func floatArithmetic(operator string, x, y float64) float64 {
	switch operator {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "**":
		return power(x, y)
	}
	remainder := math.Mod(x, y)
	quotient := math.Round((x - remainder) / y)
	if remainder != 0 && remainder < 0 != (y < 0) {
		quotient, remainder = quotient-1, remainder+y
	}
	if operator == "%" {
		return math.Copysign(remainder, y)
	}
	return math.Copysign(quotient, x/y)
}

// power is right to the last digit, as C's is and math.Pow is not. Each bit of y adds a square or a root of x.
func power(x, y float64) float64 {
	rough := finite(math.Pow(x, y))
	if rough == 0 || y == 0 || math.Abs(x) == 1 {
		return rough
	}
	const precision = 256
	exactly := func(value float64) *big.Float { return big.NewFloat(value).SetPrec(precision) }
	result := exactly(1)
	times, fraction := math.Modf(math.Abs(y))
	for square := exactly(math.Abs(x)); times > 0; times = math.Floor(times / 2) {
		if math.Mod(times, 2) == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	for root := exactly(math.Abs(x)); fraction > 0; {
		root.Sqrt(root)
		if fraction *= 2; fraction >= 1 {
			result.Mul(result, root)
			fraction--
		}
	}
	if y < 0 {
		result.Quo(exactly(1), result)
	}
	closest, _ := result.Float64()
	return math.Copysign(closest, rough)
}

// Round keeps some digits after the point, or drops some before it. An exact half goes to the even side.
func Round(value any, digits int) any {
	fraction, isFloat := value.(float64)
	if isFloat && (math.IsInf(fraction, 0) || math.IsNaN(fraction)) {
		return value
	}
	ratio, _ := exact(value).Rat(nil)
	scale, _ := new(big.Rat).SetString("1e" + strconv.Itoa(min(max(digits, -maxBits), maxBits)))
	ratio.Mul(ratio, scale)
	rounded, remainder := floorDivide(ratio.Num(), ratio.Denom())
	if half := remainder.Lsh(remainder, 1).Cmp(ratio.Denom()); half > 0 || half == 0 && rounded.Bit(0) == 1 {
		rounded.Add(rounded, big.NewInt(1))
	}
	if ratio.Quo(new(big.Rat).SetInt(rounded), scale); isFloat {
		return math.Copysign(nearest(ratio), fraction)
	}
	return FromBig(ratio.Num())
}

var (
	floatText = regexp.MustCompile(
		`^(?i)[-+]?((\d(_?\d)*(\.(\d(_?\d)*)?)?|\.\d(_?\d)*)(e[-+]?\d(_?\d)*)?|inf|infinity|nan)$`)
	wholeText = regexp.MustCompile(`^([-+]?)([\da-z](?:_?[\da-z])*)$`)
	prefixes  = map[int]string{2: "0b", 8: "0o", 16: "0x"}
)

// ParseFloat reads text as Python's float() does.
func ParseFloat(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return value, floatText.MatchString(text) && (err == nil || errors.Is(err, strconv.ErrRange))
}

// ParseInt reads text as Python's int() does.
func ParseInt(text string, base int) (any, bool) {
	if base < 2 || base > 36 {
		Fail("the base must be from 2 to 36")
	}
	match := wholeText.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil || len(text) > maxBits {
		return nil, false
	}
	digits := strings.ReplaceAll(strings.TrimPrefix(match[2], prefixes[base]), "_", "")
	n, isWhole := new(big.Int).SetString(match[1]+digits, base)
	if !isWhole {
		return nil, false
	}
	return FromBig(n), true
}
