{{ config(materialized='ephemeral') }}
-- Each way that a date is written, in one column or several, split into its parts and its time of day.
with written as (
    select
        *,
        plain_text(date_text) as plain,
        whole_part(year_text) as year_part,
        whole_part(month_text) as month_part,
        whole_part(day_text) as day_part,
        coalesce(qualifier_key(coalesce(date_text, month_text, year_text)), '') as main_key
    from (select distinct date_text, year_text, month_text, day_text from staging.sample_rows)
),

without_clock as (
    select written.*, regexp_replace(plain, clock_pattern(), '') as day_only, today.this_year
    from written
    cross join (select coalesce(year(max(read_on)), 2050) as this_year from staging.files) as today
),

split as (
    select
        * replace (full_year(year_part, this_year)::varchar as year_part),
        date_words(regexp_replace(day_only, '^(\d{1,4})[.,]0$', '\1')) as words,
        case
            when is_serial_date(plain) and not regexp_full_match(plain, '\d+([.,]0+)?') then serial_moment(plain)::time
            when plain <> day_only then time_of_day(plain)
        end as sample_time
    from without_clock
)

select
    date_text,
    year_text,
    month_text,
    day_text,
    this_year,
    day_only,
    case
        when year_text is null or len(words) > 2 or regexp_matches(day_only, '\d{4}') then words
        -- Beside a year column, a date column may hold just the month, or the day and month.
        when date_text is not null then list_append(words, year_part)
        when day_text is not null and month_text is not null then [year_part, month_part, day_part]
        when month_text is not null then [year_part, month_part]
        else [year_part]
    end as parts,
    main_key = '' or main_key in (select qualifier_key from cleaned.qualifier_meanings where meaning = 'missing') as is_missing,
    sample_time,
    plain <> day_only and sample_time is null as has_invalid_time
from split
