-- The locations, dates, sample types and media that seeds/set_aside_samples.csv says are not those of a water sample.
with texts as (
    select distinct unnest(['location', 'undated_row']) as field, location_text as text from cleaned.location_spellings
    union
    select 'undated_row', undated_text from cleaned.date_spellings
    union
    select unnest(['sample_type', 'medium']), unnest([sample_type_text, medium_text]) from cleaned.sample_details
),

-- Numbers are dropped, so that "Blank 2" is a blank. But "SUM2" is a site.
worded as (
    select field, text, ' ' || trim(regexp_replace(lower(text), '[^a-z\x80-\x{ffff}]+', ' ', 'g')) || ' ' as words from texts
)

select field, worded.text, min(rules.reason) as reason
from worded
inner join seeds.set_aside_samples as rules using (field)
where case rules.matching
    when 'whole' then worded.words = ' ' || lower(rules.words) || ' ' and not (field = 'location' and regexp_matches(worded.text, '\d'))
    when 'end' then ends_with(worded.words, ' ' || lower(rules.words) || ' ')
    when 'part' then contains(worded.words, ' ' || lower(rules.words) || ' ')
end
group by field, worded.text
