# Opens one page of Settings and comes back, changing nothing.
appId: com.apple.Preferences
---
- launchApp
- scrollUntilVisible:
    element: General
- tapOn: General
- assertVisible: About
- takeScreenshot: page
# iOS has no Back key. The back button is named after the page that it leads to.
- tapOn: Settings
- assertNotVisible: About
- assertVisible: General
