-- The top and bottom of a depth, in metres, where they are known: "0-2 m" has both, and "bottom" has neither.
create macro depth_span(depth_m, depth_name) as case
    when depth_m is not null then [depth_m, depth_m]
    when depth_name = 'surface' then [0, 1]
    when regexp_full_match(depth_name, '\d+(\.\d+)? ?(-|to) ?\d+(\.\d+)?( ?m)?')
        then list_sort(regexp_extract_all(depth_name, '[\d.]+')::double[])
end;

-- The least that another span may lie outside one's own: 0 if either is not known.
create macro least_gap(own, other) as greatest(own[1] - other[2], other[1] - own[2], 0);

-- And the most: NULL if only one of them is known.
create macro most_gap(own, other) as case
    when own is not distinct from other then 0
    when own is not null and other is not null then greatest(own[1] - other[1], other[2] - own[2], 0)
end;
