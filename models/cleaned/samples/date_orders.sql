-- Whether each file writes its dates day, month or year first. The source's `date_order` setting decides; then a header
-- such as "Date (MM/DD/YYYY)"; then the dates themselves. An order is ruled out when it fails on over ten times as many
-- dates as the best one. If the orders that are left disagree, the build stops.
with stated as (
    select
        file_id,
        coalesce(
            layouts.date_order,
            stated_date_order(layouts.date_note),
            stated_date_order(plain_text(units_rows.cells[layouts.date_cell]))
        ) as date_order
    from staging.layouts as layouts
    left join staging.units_rows as units_rows using (file_id)
),

file_dates as (
    select distinct sample_rows.file_id, spellings.date_text, spellings.dmy_date, spellings.mdy_date, spellings.ymd_date, may_be_year_first
    from staging.sample_rows as sample_rows
    inner join cleaned.date_spellings as spellings
        on sample_rows.date_text = spellings.date_text and sample_rows.year_text is not distinct from spellings.year_text
    where (spellings.dmy_date is distinct from spellings.mdy_date or may_be_year_first)
        and sample_rows.file_id in (select file_id from stated where date_order is null)
),

candidates as (
    select
        file_id,
        date_text,
        date_order,
        date_in_order(date_order, dmy_date, mdy_date, ymd_date) as sample_date,
        count(*) filter (sample_date is null) over (partition by file_id, date_order) as failures
    from file_dates
    cross join unnest(['dmy', 'mdy', 'ymd']) as orders (date_order)
    where coalesce(dmy_date, mdy_date, ymd_date) is not null and (date_order <> 'ymd' or file_id in (
        select file_id from file_dates group by file_id having bool_and(may_be_year_first)
    ))
),

likely as (
    select * from candidates
    qualify failures <= 10 * min(failures) over (partition by file_id)
),

found as (
    select file_id, min(date_order) as date_order, min(date_text) filter (readings > 1) as unsure_date
    from (
        select file_id, date_text, min(date_order) as date_order, count(distinct coalesce(sample_date, 'infinity')) as readings
        from likely
        group by file_id, date_text
    )
    group by file_id
)

select
    file_id,
    case
        when found.unsure_date is null then coalesce(stated.date_order, found.date_order, 'dmy')
        else error(
            'input: ' || file_label(files.source_file, files.source_sheet) || ': the file''s dates, such as "' || found.unsure_date
            || '", don''t settle whether the day or the month comes first. '
            || 'Set `date_order` to dmy, mdy or ymd on source ' || files.source || ' in project.yaml.'
        )
    end as date_order
from staging.files as files
inner join stated using (file_id)
left join found using (file_id)
