-- The top and bottom of a depth, in metres, where they are known: "0-2 m" has both, and "bottom" has neither.
create macro depth_span(depth_m, depth_name) as case
    when depth_m is not null then [depth_m, depth_m]
    when depth_name = 'surface' then [0, 0]
    when regexp_full_match(depth_name, '\d+(\.\d+)? ?(-|to) ?\d+(\.\d+)?( ?m)?')
        then list_sort(regexp_extract_all(depth_name, '[\d.]+')::double[])
end;

-- How far apart two such spans are. NULL if only one of them is known.
create macro span_gap(one, other) as case
    when one is not distinct from other then 0
    when one is not null and other is not null then greatest(one[1] - other[2], other[1] - one[2], 0)
end;
