-- A result's date, written no more precisely than its file gave it.
create macro date_label(sampled_at, date_precision, sample_time) as left(
    sampled_at::varchar,
    case
        when date_precision = 'year' then 4
        when date_precision = 'month' then 7
        when sample_time is null then 10
        else 16
    end
);

-- "Mar 2021 to Jun 2024", or a year or a month, or the days themselves if they are close together.
create macro period_label(first_date, last_date) as case
    when first_date = last_date then strftime(first_date, '%-d %b %Y')
    when strftime(first_date, '%Y-01-01 %Y-12-31') = concat(first_date, ' ', last_date) then strftime(first_date, '%Y')
    when day(first_date) = 1 and last_date = last_day(first_date) then strftime(first_date, '%b %Y')
    when last_date - first_date < 90 and (day(first_date) > 1 or last_date < last_day(last_date))
        then strftime(first_date, '%-d %b') || ' to ' || strftime(last_date, '%-d %b %Y')
    else strftime(first_date, '%b %Y') || ' to ' || strftime(last_date, '%b %Y')
end;

-- "1 result" or "1,200 results".
create macro count_label(number, noun) as
    format('{:,} {}{}', number::bigint, noun, case when number = 1 then '' else 's' end);

-- Four significant digits, or all the whole ones.
create macro number_label(number) as case
    when abs(number) >= 1000 then format('{:,.0f}', number::double)
    else coalesce(nullif(plain_number(short_number(number)), ''), case when number = 0 then '0' end)
end;

-- A number that is known to lie between two others: "0.3", "0.1 to 0.3", "<0.3" or, if nothing caps it, ">20".
create macro bounds_label(low, high) as list_transform([[number_label(low), number_label(high)]], lambda ends: case
    when ends[1] = ends[2] then ends[1]
    when ends[2] is null then '>' || nullif(ends[1], '0')
    when ends[1] = '0' then '<' || ends[2]
    else ends[1] || ' to ' || ends[2]
end)[1];

-- A statistic, or its bounds where censored results leave it uncertain. A non-detect with no stated limit has no cap.
create macro value_label(value, low, high, non_detects) as case
    when coalesce(value, high) is null and non_detects > 0 then coalesce('≥' || number_label(nullif(low, 0)), 'ND')
    else bounds_label(coalesce(value, low), coalesce(value, high))
end;

-- To miss a class above the one that is required is no failure.
create macro outcome_label(outcome, is_required) as
    case when outcome = 'failed' and not is_required then 'not reached' else outcome end;

-- "6 to 9", "≥ 80" or "≤ 0.14".
create macro limit_label(lowest, highest) as coalesce(lowest || ' to ' || highest, '≥ ' || lowest, '≤ ' || highest);

-- A formula's bound, or in brackets the range that it lies in.
create macro bound_label(low, high) as case
    when greatest(-low, high) >= 1e300 then 'unknown'
    when is_equal(low, high) then number_label(low)
    else '(' || number_label(low) || ' to ' || number_label(high) || ')'
end;

-- "by pH and temperature", for a bound that is a formula of those.
create macro formula_label(formula_steps) as 'by ' || nullif(replace(array_to_string(
    list_filter(['hardness', 'ph', 'temperature'], lambda input: list_contains(formula_steps, input)), ' and '
), 'ph', 'pH'), '');

-- An objective's words, with "a limit set by hardness" in place of its formula.
create macro objective_label(objective, formula, formula_steps) as
    coalesce(replace(objective, formula, 'a limit set ' || formula_label(formula_steps) || ', in'), objective);

-- "Nitrate (mg/L as N)", but "pH".
create macro with_unit(name, unit) as concat(name, case when not ends_with(name, unit) then ' (' || unit || ')' end);

-- "2 doubted, 1 rejected".
create macro left_out_label(doubted, rejected) as
    nullif(concat_ws(', ', nullif(doubted, 0) || ' doubted', nullif(rejected, 0) || ' rejected'), '');

-- What stands beside a verdict whose limit has not been checked against its source.
create macro caveat_label(is_unverified) as case when is_unverified then 'unverified limit' end;

-- A file outside the project is known by its name, not by the folders of one machine.
create macro short_path(source_file) as
    case when starts_with(source_file, '/') then parse_filename(source_file) else source_file end;

-- How far up a limit's range is drawn, so that one with no real end doesn't flatten the results.
create macro drawn_high(low, high, highest_result) as least(high, 10 * greatest(abs(low), abs(highest_result)));

-- Where a log scale starts for a series in which one spike would flatten the rest; otherwise NULL.
create macro log_scale_from(lowest, lowest_positive, middle, highest) as case
    when lowest >= 0 and highest > 20 * greatest(middle, lowest_positive) then pow(10, floor(log10(lowest_positive)))
end;
