{{ config(materialized='view') }}

-- Each location's score over its whole record, beside how complete that record is.
select
    completeness.location,
    scores.score,
    coalesce(scores.band, 'not enough data') as band,
    scores.parameters as scored_parameters,
    scores.tests,
    scores.failed_tests,
    completeness.parameters,
    completeness.results,
    completeness.first_date,
    completeness.last_date,
    completeness.months_spanned,
    completeness.months_with_results,
    completeness.completeness,
    completeness.usable_share
from reports.completeness as completeness
left join reports.water_quality_scores as scores on scores.location_id = completeness.location_id and scores.year is null
