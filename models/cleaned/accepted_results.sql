{{ config(materialized='view') }}
-- The results that are neither rejected nor copies, with corrections applied.
with reviewed as (
    select row_key, reading_key, decision::enum ('accept', 'correct') as decision, value
    from cleaned.reviewed_results
    where is_applied and decision <> 'reject'
)

select
    row_key,
    reading_key,
    readings.file_id,
    samples.source_row,
    samples.location_id,
    readings.parameter_id,
    samples.sample_date,
    samples.date_precision,
    samples.sample_time,
    samples.depth_m,
    coalesce(reviewed.value, readings.value) as value,
    readings.value as original_value,
    readings.censor,
    reviewed.decision as review_decision
from cleaned.first_results
anti join cleaned.restated_results using (row_key, reading_key)
inner join cleaned.samples as samples using (row_key)
inner join cleaned.readings as readings using (reading_key)
left join reviewed using (row_key, reading_key)
