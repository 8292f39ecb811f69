{{ config(materialized='ephemeral') }}
-- Each way that a file writes a day of analysis, as a date in each order, and its time: midnight if it gives none.
select
    file_id,
    analysis_text,
    dmy_date,
    mdy_date,
    ymd_date,
    coalesce(time_of_day(plain_text(clock_of(moment))), spellings.sample_time, time '00:00') as analysis_time
from (
    select *, spelled_timestamp(analysis_text) as moment
    from (select distinct file_id, analysis_text from staging.written_rows where analysis_text is not null)
)
inner join staging.files as files using (file_id)
inner join staging.date_spellings as spellings on without_clock(moment) = date_text and year(files.read_on) = this_year
where date_precision = 'day' and coalesce(year_text, month_text, day_text) is null
