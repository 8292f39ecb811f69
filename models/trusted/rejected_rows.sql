-- The refused results, each with its origin, its reason and a sentence that explains it.
select
    origins.source_file,
    origins.source_sheet,
    located.source_row,
    origins.source_column,
    origins.raw_value,
    reason,
    case reason
        when 'out_of_range' then format(
            '{} is outside the range of {}: {:g} to {:g} {}.',
            coalesce(reviewed.value, origins.value), origins.parameter_code, parameters.min_value, parameters.max_value, parameters.unit
        )
        when 'rejected_by_review' then format('Rejected by {} on {}: {}', decisions.decided_by, decisions.decided_on, decisions.why)
        when 'unknown_unit' then case origins.unit_fault
            when 'no unit' then 'No unit is stated. State it in the file, or give the name an assumed_unit in seeds/parameter_aliases.csv.'
            when 'no speciation' then 'The unit does not say what it is expressed as, such as "as ' || parameters.speciation
                || '". State that in the file, or give the name an assumed_speciation in seeds/parameter_aliases.csv.'
            else reasons.explanation
        end
        else reasons.explanation
    end as explanation,
    reasons.is_set_aside,
    located.location,
    origins.parameter_code,
    located.sample_date,
    origins.value,
    origins.reported_parameter,
    origins.reported_unit
from cleaned.rejected_results
inner join cleaned.located_rows as located using (row_key)
inner join cleaned.reading_origins as origins using (reading_key)
left join seeds.reject_reasons as reasons using (reason)
left join seeds.known_parameters as parameters using (parameter_id)
left join (select * from cleaned.reviewed_results where is_applied) as reviewed using (row_key, reading_key)
left join (select decision_id, decided_by, decided_on, reason as why from cleaned.decisions) as decisions using (decision_id)
order by row_key, reading_key
