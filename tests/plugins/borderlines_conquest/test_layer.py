def test_the_march_is_foretold_and_can_be_scattered_by_mouse(ui):
    scenario = {
        "army": 19,
        "red_host": 25,
        "red_march": ["Frostmere", "Brine Coast"],
        "territories": [{"name": "Frostmere", "owner": "enemy"}],
    }
    match = ui.play("borderlines", mods=["borderlines-conquest"], scenario=scenario)
    assert "25 red march from Frostmere on Brine Coast" in ui.text()
    ui.assert_tidy()
    ui.mouse.choose((1, -1))
    ui.mouse.press("Expand border")
    assert match.state()["red_march"] is None
    assert "It is mustering" in ui.text()
    while not match.world.progress.over:
        ui.mouse.press("End turn")
    assert match.state()["result"] == "lost"
