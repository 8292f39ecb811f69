-- Rows that are the same sample share a sample_key. Under both rules they have one location, date, time and depth.
-- Under duplicate_rule `sample` they also have one sample id and, in a wide file, the same results in every column.
{% if var('duplicate_rule') == 'sample' %}
with wide_rows as (
    -- A checksum of the row's findings, whatever the order of its columns.
    select results.row_key, sum(hash(readings.finding_key)) as contents
    from cleaned.results as results
    inner join cleaned.readings as readings using (reading_key)
    where not readings.is_blank and readings.file_id in (select file_id from staging.files where source = 'monitoring')
    group by results.row_key
)
{% endif %}
select
    row_key,
    min(row_key) over (
        partition by location_id, sample_date, date_precision, coalesce(sample_time, '00:00'), depth_m, depth_name
        {%- if var('duplicate_rule') == 'sample' %}, upper(sample_id), wide_rows.contents{% endif %}
    ) as sample_key
from cleaned.samples
{% if var('duplicate_rule') == 'sample' %}left join wide_rows using (row_key){% endif %}
where reason is null
