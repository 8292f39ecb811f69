-- Whether each file writes its dates day, month or year first. The source's `date_order` setting decides; then a header
-- such as "Date (MM/DD/YYYY)"; then the dates themselves. An order is ruled out when it fails on over ten times as many
-- dates as the best one. If the orders that are left disagree, the build stops.
with stated as (
    select
        layouts.*,
        coalesce(
            layouts.date_order, stated_date_order(coalesce(layouts.date_note, lower(units_rows.cells[layouts.date_cell])))
        ) as stated_order
    from staging.layouts as layouts
    left join staging.units_rows as units_rows using (file_id)
),

file_dates as (
    select distinct sample_rows.file_id, spellings.date_text, dmy_date, mdy_date, ymd_date, may_be_year_first
    from staging.sample_rows as sample_rows
    inner join cleaned.date_spellings as spellings on {{ same('sample_rows', 'spellings', ['date_text', 'year_text']) }}
    where (dmy_date is distinct from mdy_date or may_be_year_first) and coalesce(dmy_date, mdy_date, ymd_date) is not null
),

failures as (
    select
        file_id,
        count(*) - count(dmy_date) as dmy_failures,
        count(*) - count(mdy_date) as mdy_failures,
        case when bool_and(may_be_year_first) then count(*) - count(ymd_date) end as ymd_failures,
        min(date_text) filter (dmy_date is distinct from mdy_date) as dmy_or_mdy,
        min(date_text) filter (dmy_date is distinct from ymd_date) as dmy_or_ymd,
        min(date_text) filter (mdy_date is distinct from ymd_date) as mdy_or_ymd
    from file_dates
    group by file_id
),

found as (
    select
        file_id,
        10 * least(dmy_failures, mdy_failures, ymd_failures) as most_failures,
        dmy_failures <= most_failures as may_be_dmy,
        mdy_failures <= most_failures as may_be_mdy,
        ymd_failures <= most_failures as may_be_ymd,
        coalesce(
            case when may_be_dmy and may_be_mdy then dmy_or_mdy end,
            case when may_be_dmy and may_be_ymd then dmy_or_ymd end,
            case when may_be_mdy and may_be_ymd then mdy_or_ymd end
        ) as unsure_date
    from failures
)

select
    file_id,
    case
        when stated_order is not null then stated_order
        when unsure_date is not null then error(
            'input: ' || file_label(source_file, source_sheet) || ': the file''s dates, such as "' || unsure_date
            || '", don''t settle whether the day, the month or the year comes first. '
            || 'Set `date_order` to dmy, mdy or ymd on source ' || source || ' in project.yaml.'
        )
        when coalesce(may_be_dmy, true) then 'dmy'
        when may_be_mdy then 'mdy'
        else 'ymd'
    end as date_order
from stated
left join found using (file_id)
