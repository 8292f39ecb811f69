package profile

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/output"
)

// examples is how many samples, spellings and strays a column shows.
const examples = 5

// folded is a value without its letter case, its spacing or the way its accents are stored.
const folded = `lower(nfc_normalize(regexp_replace(bare, '[\s\p{Zs}]+', ' ', 'g')))`

// count finds the missing and distinct values, the least, the greatest and the commonest.
func (c *Column) count(ctx context.Context, conn *sql.Conn, r reading, rows int64) (err error) {
	value, identity := cmp.Or(r.moment, "bare"), folded
	if r.number != "" {
		// A double has too few digits to tell long whole numbers apart.
		value, identity = "null", fmt.Sprintf("case when abs(%s) < 1e15 then (%[1]s + 0)::varchar else %s end", r.number, folded)
	} else if r.moment != "" && !strings.HasPrefix(r.moment, unsettled) {
		identity = r.moment
	}
	var present int64
	err = conn.QueryRowContext(ctx, fmt.Sprintf(
		"select coalesce(sum(n), 0)::bigint, count(distinct %s), count(*), min(%s)::varchar, max(%[2]s)::varchar from %s where %s",
		identity, value, values, r.present)).Scan(&present, &c.Distinct, &c.Spellings, &c.Min, &c.Max)
	if err != nil {
		return err
	}
	c.Missing = rows - present
	samples, err := commonest(ctx, conn, r.present)
	c.Samples = append(c.Samples, samples...)
	return err
}

func commonest(ctx context.Context, conn *sql.Conn, condition string) ([]string, error) {
	return engine.Values[string](ctx, conn,
		fmt.Sprintf("select bare from %s where %s group by bare order by sum(n) desc, bare limit %d", values, condition, examples))
}

// measureNumbers finds the range, the mean and the values beyond 1.5 interquartile ranges, with quartiles by linear
// interpolation. Equal quartiles give no fences. A value on a fence is inside, whatever the rounding error.
func (c *Column) measureNumbers(ctx context.Context, conn *sql.Conn, r reading) error {
	var least, greatest, mean, lower, upper float64
	var leastText, greatestText string
	var outliers int64
	var isWhole bool
	err := conn.QueryRowContext(ctx, fmt.Sprintf(`
		with ranked as (
			select %s as x, bare, n, sum(n) over (order by x, text) as reached, sum(n) over () as total
			from %s where x is not null
		),
		quartiles as (
			select
				share, (any_value(total) - 1) * share %% 1 as part,
				min(x) filter (reached > floor((total - 1) * share)) as below,
				min(x) filter (reached > ceil((total - 1) * share)) as above
			from ranked, (values (0.25::double), (0.75)) as shares(share) group by share
		),
		box as (
			select arg_min(q, share) as q1, arg_max(q, share) as q3, 1.5 * (q3 - q1) as reach, 1e-12 * (abs(q1) + abs(q3)) as slack
			from (select share, below + (above - below) * part as q from quartiles)
		)
		select
			min(x), max(x), arg_min(bare, (x, try_cast(bare as hugeint))), arg_max(bare, (x, try_cast(bare as hugeint))),
			fsum(x * (n / total)), bool_and(x = trunc(x)), any_value(q1 - reach), any_value(q3 + reach),
			coalesce(sum(n) filter (x < q1 - reach - slack or x > q3 + reach + slack), 0)::bigint
		from ranked, box`, r.number, values)).Scan(&least, &greatest, &leastText, &greatestText, &mean, &isWhole, &lower, &upper, &outliers)
	if err != nil {
		return err
	}
	c.Min, c.Max, c.Mean = exact(least, leastText), exact(greatest, greatestText), tidy(mean)
	if lower < upper {
		c.LowerFence, c.UpperFence, c.Outliers = tidy(lower), tidy(upper), &outliers
	}
	if c.Type == "text" {
		strays, err := commonest(ctx, conn, r.present+" and "+r.number+" is null")
		c.Notes = append(c.Notes, "the figures leave out what is not a number, such as "+quoted(strays))
		return err
	} else if isWhole && c.StoredType != "DOUBLE" && c.StoredType != "FLOAT" {
		c.Type = "integer"
	}
	return nil
}

// exact prefers the digits of a whole number that is too long for a float.
func exact(value float64, text string) any {
	if digits := strings.TrimPrefix(text, "-"); math.Abs(value) >= 1e15 && strings.Trim(digits, "0123456789") == "" && digits[0] != '0' {
		return json.Number(text)
	}
	return output.Plain(value, "")
}

// tidy drops the last digits, which depend on the order of a sum. It returns nil for an overflow.
func tidy(value float64) *float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 11, 64), 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return nil
	}
	return &rounded
}

// findVariants finds text that is written in more than one way, with other case, spacing, accents or punctuation.
func (c *Column) findVariants(ctx context.Context, conn *sql.Conn) error {
	// Marks beside a digit are kept: 1.5 is no spelling of 15.
	key := fmt.Sprintf(`regexp_replace(regexp_replace(strip_accents(%s), '([^\d ]) ?[_.,''-]+( |\D|$)', '\1\2', 'g'), '[ _]', '', 'g')`, folded)
	return engine.Each(ctx, conn, fmt.Sprintf(`
		select count(*) over (), to_json(list(text order by n desc, text)[:%d])::varchar
		from %s group by %s having count(*) > 1 order by sum(n) desc, min(text) limit %[1]d`, examples, values, key),
		func(rows *sql.Rows) error {
			var list string
			var spellings []string
			if err := rows.Scan(&c.VariantGroups, &list); err != nil {
				return err
			}
			err := json.Unmarshal([]byte(list), &spellings)
			c.Variants = append(c.Variants, spellings)
			return err
		})
}
