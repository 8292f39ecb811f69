{{ config(materialized='view') }}
-- The results that are dropped as copies, each with the result that is kept.
with firsts as (
    select
        sample_keys.sample_key,
        readings.finding_key,
        coalesce(restated.kept_row_key, row_key) as kept_row_key,
        coalesce(restated.kept_reading_key, reading_key) as kept_reading_key
    from cleaned.first_results
    inner join cleaned.sample_keys as sample_keys using (row_key)
    inner join cleaned.readings as readings using (reading_key)
    left join cleaned.restated_results as restated using (row_key, reading_key)
)

select results.row_key, results.reading_key, firsts.kept_row_key, firsts.kept_reading_key
from cleaned.valid_results as results
inner join firsts using (sample_key, finding_key)
where results.row_key <> firsts.kept_row_key or results.reading_key <> firsts.kept_reading_key
