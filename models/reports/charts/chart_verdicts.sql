{{ config(materialized='view') }}

-- Each day on which a parameter was measured at a place, with the verdict of that year under each standard.
select
    counts.location,
    places.place,
    counts.parameter_code,
    parameters.parameter_name,
    counts.sample_date,
    compliance.standard,
    coalesce(compliance.year, 0) as year,
    coalesce(compliance.outcome, 'no standard') as verdict,
    list_position(['failed', 'cannot judge', 'met', 'not enough data', 'no standard'], verdict) as verdict_rank
from reports.chart_counts as counts
inner join reports.chart_places as places using (location)
inner join reports.chart_parameters as parameters using (parameter_code)
left join reports.compliance as compliance
    on counts.location = compliance.location
    and counts.parameter_code = compliance.parameter_code
    and year(counts.sample_date) = coalesce(compliance.year, year(counts.sample_date))
where counts.accepted > 0
